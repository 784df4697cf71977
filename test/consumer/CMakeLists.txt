# A user's project. `run` configures it from outside the checkout.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES ${language})

if(way STREQUAL add_subdirectory)
  add_subdirectory(ramjet)
elseif(way STREQUAL fetch_content)
  include(FetchContent)
  FetchContent_Declare(ramjet GIT_REPOSITORY ${url} GIT_TAG main)
  FetchContent_MakeAvailable(ramjet)
else()
  find_package(ramjet 0.1 REQUIRED)
endif()

add_executable(row_sums row_sums.cu)
target_link_libraries(row_sums PRIVATE ramjet::ramjet)

if(language STREQUAL CXX)
  set_source_files_properties(row_sums.cu PROPERTIES LANGUAGE CXX)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(CUDA IN_LIST languages)
    message(FATAL_ERROR "Ramjet has enabled the CUDA language in a C++ project.")
  endif()
endif()

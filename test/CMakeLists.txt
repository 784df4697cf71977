find_package(doctest REQUIRED)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE cases)
target_compile_definitions(test_support INTERFACE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test_support INTERFACE doctest::doctest)

# Every file in cases/ is built three ways: for the host, for the GPU, and for the simulated GPU.
file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
list(FILTER cases EXCLUDE REGEX "/main.cpp$")

# The target label_X builds all that the tests with label X need.
foreach(label IN ITEMS host simt gpu)
  add_custom_target(label_${label})
endforeach()

# A doctest program that matched no test case has failed.
function(add_labelled_test label name program)
  add_dependencies(label_${label} ${program})
  add_test(NAME ${label}.${name} COMMAND ${program} ${ARGN})
  set_tests_properties(${label}.${name} PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endfunction()

# One program for a label, and one test for each of its source files.
function(add_suite label)
  add_executable(${label}_tests ${PROJECT_SOURCE_DIR}/test/cases/main.cpp ${ARGN})
  target_link_libraries(${label}_tests PRIVATE test_support)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM name)
    add_labelled_test(${label} ${name} ${label}_tests --source-file=*/${name}.*)
  endforeach()
endfunction()

add_subdirectory(host)
add_subdirectory(simt)
add_subdirectory(gpu)

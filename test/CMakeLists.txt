find_package(doctest REQUIRED)

# Every file in cases/ is built three ways: for the host, for the GPU, and for the simulated GPU.
file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
list(FILTER cases EXCLUDE REGEX "/main.cpp$")

# One program for a label, and one CTest entry for each of its source files.
function(add_suite label)
  add_executable(${label}_tests ${PROJECT_SOURCE_DIR}/test/cases/main.cpp ${ARGN})
  target_include_directories(${label}_tests PRIVATE ${PROJECT_SOURCE_DIR}/test/cases)
  target_compile_definitions(${label}_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  target_link_libraries(${label}_tests PRIVATE doctest::doctest)
  add_dependencies(label_${label} ${label}_tests)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM name)
    add_test(NAME ${label}.${name} COMMAND ${label}_tests --source-file=*/${name}.*)
    set_tests_properties(${label}.${name} PROPERTIES
      LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endfunction()

add_subdirectory(host)
add_subdirectory(simt)
add_subdirectory(gpu)

set(RAMJET_TEST_LABELS host simt gpu CACHE STRING "The kinds of test to set up. With RAMJET_MPI, mpi is another")
option(RAMJET_QUICK_BUILD "Optimise the tests less, and make no code for most GPU tests" OFF)
find_path(RAMJET_DOCTEST_INCLUDE_DIR doctest/doctest.h REQUIRED)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE cases)
target_compile_definitions(test_support INTERFACE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Under clang, Debian's doctest includes <ciso646>, which warns that it is gone.
target_compile_options(test_support INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-cpp>)
target_include_directories(test_support SYSTEM INTERFACE ${RAMJET_DOCTEST_INCLUDE_DIR})

# Every file in cases/ is built three ways: for the host, for the GPU, and for the simulated GPU.
file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
list(FILTER cases EXCLUDE REGEX "/main.cpp$")
# Those in primitives/ are kernels, so they are built for the last two.
file(GLOB primitives CONFIGURE_DEPENDS primitives/*.cpp)

# The target label_X builds all that the tests with label X need.
foreach(label IN ITEMS host simt gpu mpi)
  add_custom_target(label_${label})
endforeach()

# A doctest program that matched no test case has failed. Tests share the cores, so OpenMP's idle
# threads must not spin.
function(add_labelled_test label name program)
  add_dependencies(label_${label} ${program})
  add_test(NAME ${label}.${name} COMMAND ${program} ${ARGN})
  set_tests_properties(${label}.${name} PROPERTIES
    LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 "
    ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

# Makes `file` of the sources that follow it.
function(add_united file)
  set(unite ${PROJECT_SOURCE_DIR}/test/unite)
  add_custom_command(OUTPUT ${file} DEPENDS ${unite} ${ARGN} COMMAND ${unite} ${ARGN} > ${file})
endfunction()

# One program for a label, and one test for each of its source files. Those that may go TOGETHER are
# dealt into one file for each core, and the rest are compiled ALONE. The target ${label}_main has the
# main function, and what it LINKS, for the label's other programs too.
function(add_suite label extension)
  cmake_parse_arguments(PARSE_ARGV 2 files "" "" "TOGETHER;ALONE;LINKS")
  add_library(${label}_main OBJECT ${PROJECT_SOURCE_DIR}/test/cases/main.cpp)
  target_compile_options(${label}_main PRIVATE -O0)
  target_link_libraries(${label}_main PUBLIC test_support ${files_LINKS})
  add_executable(${label}_tests ${files_ALONE})
  target_link_libraries(${label}_tests PRIVATE ${label}_main)

  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(part 0)
  foreach(source IN LISTS files_TOGETHER)
    cmake_path(ABSOLUTE_PATH source)
    math(EXPR part "${part} % ${cores} + 1")
    list(APPEND part_${part} ${source})
  endforeach()
  foreach(part RANGE 1 ${cores})
    if(part_${part})
      add_united(part_${part}.${extension} ${part_${part}})
      target_sources(${label}_tests PRIVATE part_${part}.${extension})
    endif()
  endforeach()

  foreach(source IN LISTS files_TOGETHER files_ALONE)
    cmake_path(GET source STEM name)
    add_labelled_test(${label} ${name} ${label}_tests --source-file=*/${name}.*)
  endforeach()
endfunction()

set(no_gpu_found "cudaErrorNoDevice|cudaErrorInsufficientDriver")

# What each example must print.
include(${PROJECT_SOURCE_DIR}/examples/examples.cmake)
set(sum_rows_prints "= 324.*agree")
set(dot_product_prints "x . y = 250250.*= 1004 1005 1006 1007")
set(summary_statistics_prints "mean     5.variance 4.skewness 0.65625.kurtosis 2.78125")
set(block_dot_product_prints "x . y = 2000006.0")
set(sum_columns_prints "= 36 40 44 48 52 56.*  15 16 17.  21 22 23.*middle = 10 34 58 82")
set(sparse_matrix_vector_prints "A x = 201 0 6543 7000")
set(run_length_encoding_prints "= a b c d e f.lengths = 3 5 1 2 9 2.starts = 0 3 8 9 11 20.Decoding")
set(summed_area_table_prints "  34 72 114 160 210.rows 1 to 2, columns 2 to 4 = 69")
set(histogram_prints "bin = 2 6 2 2.values = 8 19 27 34 45 62 71 90.counts = 2 2 1 3 1 1 1 1")
set(word_count_prints "19 words, 12 different.the 5.goes 3.and 2.air 1")
set(group_by_prints "store = 2 2 5 7 7.year = 2024 2025 2025 2024 2025.total = 6 20 9 8 12.5")
set(captured_graph_prints "= 0.5 0 50000.*= 2 0 200000.*= 4.5 0 450000.greatest = 450000")

function(add_example_test label name program)
  add_labelled_test(${label} example.${name} ${program})
  set_tests_properties(${label}.example.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${${name}_prints}" SKIP_REGULAR_EXPRESSION "GPU: none found")
endfunction()

set(only_checks_kernels OFF)
if(RAMJET_QUICK_BUILD AND NOT CMAKE_CUDA_ARCHITECTURES STREQUAL native)
  set(only_checks_kernels ON)
endif()

# With no GPU to run them, these programs' .cu files go only through nvcc's front end, which reads
# the host's code too. What is left of each program says "skipped".
function(check_only_if_quick)
  if(NOT only_checks_kernels)
    return()
  endif()
  foreach(program IN LISTS ARGN)
    get_target_property(kernels ${program} SOURCES)
    get_target_property(libraries ${program} LINK_LIBRARIES)
    set(rest ${kernels})
    list(FILTER kernels INCLUDE REGEX "[.]cu$")
    list(FILTER rest EXCLUDE REGEX "[.]cu$")
    set_property(TARGET ${program} PROPERTY SOURCES ${rest})
    add_library(${program}_checked OBJECT ${kernels})
    set_property(TARGET ${program}_checked PROPERTY CUDA_PTX_COMPILATION ON)
    target_compile_options(${program}_checked PRIVATE -fdevice-syntax-only)
    target_link_libraries(${program}_checked PRIVATE ${libraries})
    add_dependencies(${program} ${program}_checked)
  endforeach()
endfunction()

# Each way of getting Ramjet. With no GPU, a CUDA consumer is built and then skipped.
function(add_consumer label language prints option)
  foreach(way IN LISTS ARGN)
    add_test(NAME ${label}.consumer.${way}
      COMMAND ${PROJECT_SOURCE_DIR}/test/consumer/run ${way} ${language} ${option}
        -DRAMJET_CCCL_INCLUDE_DIR=${RAMJET_CCCL_INCLUDE_DIR})
    set_tests_properties(${label}.consumer.${way} PROPERTIES LABELS ${label}
      PASS_REGULAR_EXPRESSION "${prints}" SKIP_REGULAR_EXPRESSION "${no_gpu_found}")
  endforeach()
endfunction()
set(without_mpi -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON)
add_consumer(host CXX "64 64000" ${without_mpi} find_package archive fetch_content add_subdirectory)
add_consumer(gpu CUDA "64 64000" ${without_mpi} find_package add_subdirectory nvcc)

foreach(label IN LISTS RAMJET_TEST_LABELS)
  add_subdirectory(${label})
endforeach()
add_subdirectory(misuse)
add_subdirectory(porting)

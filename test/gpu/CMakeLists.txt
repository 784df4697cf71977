add_suite(gpu cu TOGETHER ${cases} ${primitives} streams.cu ALONE nvcc_only.cu with_thrust.cu
  LINKS ramjet::ramjet)
target_sources(gpu_tests PRIVATE plain_cxx.cpp)

add_library(other_architecture OBJECT other_architecture.cu)
set_target_properties(other_architecture PROPERTIES CUDA_ARCHITECTURES 75-real)
target_link_libraries(other_architecture PRIVATE ramjet::ramjet)

add_executable(fresh_process fresh_process.cu second_file.cu)
target_link_libraries(fresh_process PRIVATE other_architecture gpu_main)
foreach(name IN ITEMS first_call_captured functor_traps global_vector device_reset no_kernel_image
    sort_in_two_files stream_of_another_gpu)
  add_labelled_test(gpu ${name} fresh_process --test-case=${name})
endforeach()

add_executable(no_gpu no_gpu.cu)
target_link_libraries(no_gpu PRIVATE ramjet::ramjet test_support)
add_labelled_test(gpu no_gpu no_gpu)
set_tests_properties(gpu.no_gpu PROPERTIES ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)

# `check` builds and runs this one.
add_executable(endurance EXCLUDE_FROM_ALL endurance.cu)
target_link_libraries(endurance PRIVATE gpu_main)

add_subdirectory(mixed)

# This example's kernels take in the forms of the intrinsics for older GPUs.
add_library(oldest_architecture OBJECT ${PROJECT_SOURCE_DIR}/examples/run_length_encoding.cu)
set_target_properties(oldest_architecture PROPERTIES CUDA_ARCHITECTURES 75-real)
target_link_libraries(oldest_architecture PRIVATE ramjet::ramjet)
add_dependencies(label_gpu oldest_architecture)

if(only_checks_kernels)
  # The examples are read as one file. The suite's program stands in for them, to say "skipped".
  list(TRANSFORM examples_for_gpu REPLACE ".+" "${PROJECT_SOURCE_DIR}/examples/\\0.cu"
    OUTPUT_VARIABLE sources)
  add_united(examples.cu ${sources})
  target_sources(gpu_tests PRIVATE examples.cu)
  # In a namespace, `main` is a function that should return something.
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/examples.cu PROPERTIES
    COMPILE_OPTIONS -diag-suppress=940)
endif()
foreach(name IN LISTS examples_for_gpu)
  if(only_checks_kernels)
    add_example_test(gpu ${name} gpu_tests)
  else()
    add_example_test(gpu ${name} ${name})
  endif()
endforeach()

# The ported program, the consumers and the other architectures still take the kernels all the way.
check_only_if_quick(gpu_tests fresh_process)
if(only_checks_kernels)
  set(CMAKE_CUDA_FLAGS_RELEASE -O0)
endif()

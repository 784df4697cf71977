# One program of g++'s objects and shared libraries of nvcc's, linked in both orders. At -O0
# nothing is inlined, so any function that two of them name alike is taken from the first.
set(CMAKE_CXX_FLAGS_RELEASE -O0)
set(CMAKE_CUDA_FLAGS_RELEASE -O0)

foreach(age IN ITEMS older newer foreign)
  add_library(${age} SHARED library.cu)
  target_compile_definitions(${age} PRIVATE FUNCTION=architecture_of_${age})
  target_link_libraries(${age} PRIVATE ramjet::ramjet)
endforeach()
set_target_properties(older PROPERTIES CUDA_ARCHITECTURES 75-virtual)
set_target_properties(newer PROPERTIES CUDA_ARCHITECTURES "80;100-real")
# Few GPUs can run this one. It is never called, so the others fail if they get any of its launches.
set_target_properties(foreign PROPERTIES CUDA_ARCHITECTURES "75-real;86-real")

add_library(mixed OBJECT program.cpp on_host.cpp)
target_link_libraries(mixed PUBLIC ramjet::ramjet test_support)

function(add_order name)
  add_executable(mixed_${name})
  target_link_options(mixed_${name} PRIVATE LINKER:--no-as-needed)
  target_link_libraries(mixed_${name} PRIVATE gpu_main mixed ${ARGN})
  add_labelled_test(gpu mixed.${name} mixed_${name})
endfunction()
add_order(forwards foreign older newer)
add_order(backwards newer older foreign)

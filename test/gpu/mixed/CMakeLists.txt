# One program of g++'s objects and two shared libraries of nvcc's, linked in both orders. At -O0
# nothing is inlined, so any function that two of them name alike is taken from the first.
set(CMAKE_CXX_FLAGS_RELEASE -O0)
set(CMAKE_CUDA_FLAGS_RELEASE -O0)

foreach(age IN ITEMS older newer)
  add_library(${age} SHARED library.cu)
  target_compile_definitions(${age} PRIVATE FUNCTION=architecture_of_${age})
  target_link_libraries(${age} PRIVATE ramjet::ramjet)
endforeach()
set_target_properties(older PROPERTIES CUDA_ARCHITECTURES 75-virtual)
set_target_properties(newer PROPERTIES CUDA_ARCHITECTURES "80;100-real")

add_library(mixed OBJECT program.cpp on_host.cpp)
target_link_libraries(mixed PUBLIC ramjet::ramjet test_support)

function(add_order first second)
  add_executable(${first}_first)
  target_link_libraries(${first}_first PRIVATE gpu_main mixed ${first} ${second})
  add_labelled_test(gpu mixed.${first}_first ${first}_first)
endfunction()
add_order(older newer)
add_order(newer older)

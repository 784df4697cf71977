cmake_minimum_required(VERSION 3.25)
project(ramjet VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Parallel algorithms for GPUs and CPUs")

option(RAMJET_DEVICE_IS_HOST "Run the device policy and device_vector on the host" OFF)
option(RAMJET_BUILD_TESTS "Build the tests" OFF)
option(RAMJET_BUILD_EXAMPLES "Build the examples" OFF)
option(RAMJET_BUILD_BENCHMARK "Build the GPU's benchmark" OFF)
option(RAMJET_BUILD_HOST_BENCHMARK "Build the host's benchmark, which needs TBB" OFF)

# With the host as the device, the toolkit is only one of the places where CCCL may be.
if(RAMJET_DEVICE_IS_HOST)
  find_package(CUDAToolkit 13.0 QUIET)
else()
  find_package(CUDAToolkit 13.0 REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_path(RAMJET_CCCL_INCLUDE_DIR cuda/std/tuple
  HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl DOC "The folder of CCCL's cuda/ and thrust/")
if(NOT EXISTS ${RAMJET_CCCL_INCLUDE_DIR}/cuda/std/tuple)
  message(FATAL_ERROR "Ramjet needs the headers of CCCL 3.0 or later. "
    "Set RAMJET_CCCL_INCLUDE_DIR to the folder that holds cuda/std/tuple.")
endif()

# The headers and what they include, with no choice of device yet.
add_library(ramjet_headers INTERFACE)
target_compile_features(ramjet_headers INTERFACE cxx_std_20)
# CMake 3.25.1, which Debian 12 has, does not know that nvcc has C++20.
if(CMAKE_VERSION VERSION_LESS 3.25.2)
  target_compile_options(ramjet_headers INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>)
else()
  target_compile_features(ramjet_headers INTERFACE cuda_std_20)
endif()
target_include_directories(ramjet_headers INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(ramjet_headers SYSTEM INTERFACE ${RAMJET_CCCL_INCLUDE_DIR})
if(NOT RAMJET_DEVICE_IS_HOST)
  target_include_directories(ramjet_headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
endif()
target_compile_options(ramjet_headers INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;-Xcompiler=${OpenMP_CXX_FLAGS}>")
target_link_libraries(ramjet_headers INTERFACE OpenMP::OpenMP_CXX)

add_library(ramjet INTERFACE)
add_library(ramjet::ramjet ALIAS ramjet)
target_link_libraries(ramjet INTERFACE ramjet_headers)
if(RAMJET_DEVICE_IS_HOST)
  target_compile_definitions(ramjet INTERFACE RAMJET_DEVICE_IS_HOST)
else()
  target_link_libraries(ramjet INTERFACE CUDA::cudart_static)
endif()

if(RAMJET_BUILD_TESTS OR RAMJET_BUILD_EXAMPLES OR RAMJET_BUILD_BENCHMARK
    OR RAMJET_BUILD_HOST_BENCHMARK)
  if(NOT RAMJET_DEVICE_IS_HOST)
    enable_language(CUDA)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
  enable_testing()
endif()
if(RAMJET_BUILD_TESTS)
  add_subdirectory(test)
endif()
if(RAMJET_BUILD_EXAMPLES OR RAMJET_BUILD_TESTS)
  add_subdirectory(examples)
endif()
if(RAMJET_BUILD_BENCHMARK)
  add_subdirectory(test/bench)
endif()
if(RAMJET_BUILD_HOST_BENCHMARK)
  add_subdirectory(test/bench/host)
endif()

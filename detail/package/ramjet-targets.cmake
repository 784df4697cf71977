# Defines ramjet::ramjet over the headers in `ramjet_include_dir`, for a checkout and for an installed
# copy alike. What it depends on is found in the user's build, so one copy serves GPUs and hosts.
# If something is missing, it sets `ramjet_NOT_FOUND_MESSAGE` instead.

find_package(CUDAToolkit 13.0 QUIET)
find_package(OpenMP QUIET COMPONENTS CXX)
find_path(RAMJET_CCCL_INCLUDE_DIR cuda/std/tuple
  HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl DOC "The folder of CCCL's cuda/ and thrust/")

# With the host as the device, the toolkit is only one of the places where CCCL may be.
if(NOT CUDAToolkit_FOUND AND NOT RAMJET_DEVICE_IS_HOST)
  string(CONCAT ramjet_NOT_FOUND_MESSAGE "Ramjet needs the CUDA toolkit, 13.0 or later. "
    "Set CUDAToolkit_ROOT to its folder, or set RAMJET_DEVICE_IS_HOST to ON to do without a GPU.")
  return()
elseif(NOT OpenMP_CXX_FOUND)
  set(ramjet_NOT_FOUND_MESSAGE "Ramjet needs a C++ compiler with OpenMP. For clang, install libomp.")
  return()
elseif(NOT EXISTS ${RAMJET_CCCL_INCLUDE_DIR}/cuda/std/tuple)
  string(CONCAT ramjet_NOT_FOUND_MESSAGE "Ramjet needs the headers of CCCL 3.0 or later. "
    "Set RAMJET_CCCL_INCLUDE_DIR to the folder that holds cuda/std/tuple.")
  return()
endif()

# The headers and what they include, with no choice of device yet.
add_library(ramjet::headers INTERFACE IMPORTED ${ramjet_scope})
# A project of .cu files may have no C++ compiler to ask.
target_compile_features(ramjet::headers INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20> cuda_std_20)
target_include_directories(ramjet::headers INTERFACE ${ramjet_include_dir})
target_include_directories(ramjet::headers SYSTEM INTERFACE ${RAMJET_CCCL_INCLUDE_DIR})
if(NOT RAMJET_DEVICE_IS_HOST)
  target_include_directories(ramjet::headers SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
endif()
target_compile_options(ramjet::headers INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;-Xcompiler=${OpenMP_CXX_FLAGS}>")
target_link_libraries(ramjet::headers INTERFACE OpenMP::OpenMP_CXX)

add_library(ramjet::ramjet INTERFACE IMPORTED ${ramjet_scope})
target_link_libraries(ramjet::ramjet INTERFACE ramjet::headers)
if(RAMJET_DEVICE_IS_HOST)
  target_compile_definitions(ramjet::ramjet INTERFACE RAMJET_DEVICE_IS_HOST)
else()
  target_link_libraries(ramjet::ramjet INTERFACE CUDA::cudart_static)
endif()

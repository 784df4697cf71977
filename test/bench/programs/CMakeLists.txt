# Benchmarks whose peer is Ramjet itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(RAMJET_BUILD_HOST_BENCHMARK)
  add_executable(exact_bench exact_bench.cpp)
  target_link_libraries(exact_bench PRIVATE ramjet::ramjet)
endif()

if(RAMJET_MPI)
  add_executable(mpi_bench mpi_bench.cu)
  target_link_libraries(mpi_bench PRIVATE ramjet::mpi)
  if(RAMJET_DEVICE_IS_HOST)
    set_source_files_properties(mpi_bench.cu PROPERTIES LANGUAGE CXX)
  endif()
endif()

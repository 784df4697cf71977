# Open MPI's options: there may be more ranks than cores, and CI runs as root.
set(mpirun ${MPIEXEC_EXECUTABLE} --oversubscribe --bind-to none --allow-run-as-root -n)

function(add_mpi_test name ranks program)
  add_dependencies(label_mpi ${program})
  add_test(NAME mpi.${name} COMMAND ${mpirun} ${ranks} $<TARGET_FILE:${program}>)
  set_tests_properties(mpi.${name} PROPERTIES LABELS mpi TIMEOUT 300 PROCESSORS ${ranks}
    SKIP_REGULAR_EXPRESSION "skipped: no GPU" FAIL_REGULAR_EXPRESSION "test cases: +0 "
    ENVIRONMENT "OMP_WAIT_POLICY=passive;OMP_NUM_THREADS=2")
endfunction()

function(add_mpi_suite program extension)
  set(sources reductions.cpp runs.cpp failures.cpp)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  add_united(all.${extension} ${sources})
  add_executable(${program} main.cpp all.${extension})
  target_link_libraries(${program} PRIVATE test_support)
endfunction()
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_mpi_suite(mpi_gpu_tests cu)
target_link_libraries(mpi_gpu_tests PRIVATE ramjet::mpi)
add_mpi_test(gpu.2 2 mpi_gpu_tests)
check_only_if_quick(mpi_gpu_tests)

set(example ${PROJECT_SOURCE_DIR}/examples/distributed_sum_rows.cu)
set_source_files_properties(${example} PROPERTIES LANGUAGE CXX)
add_executable(host_distributed_sum_rows ${example})
add_mpi_suite(mpi_host_tests cpp)
foreach(program IN ITEMS mpi_host_tests host_distributed_sum_rows)
  target_compile_definitions(${program} PRIVATE RAMJET_DEVICE_IS_HOST)
  target_link_libraries(${program} PRIVATE ramjet::headers MPI::MPI_CXX)
  if(RAMJET_QUICK_BUILD)
    target_compile_options(${program} PRIVATE -O0)
  endif()
endforeach()
foreach(ranks IN ITEMS 1 2 3 5)
  add_mpi_test(host.${ranks} ${ranks} mpi_host_tests)
endforeach()

# Row 1 crosses from the first rank to the second. The others' lines may come anywhere.
add_mpi_test(example 3 host_distributed_sum_rows)
set_tests_properties(mpi.example PROPERTIES PASS_REGULAR_EXPRESSION "rank 0: row 1 = 2000.*total = 15000")

add_consumer(mpi CXX "total = 15000" -DRAMJET_MPI=ON find_package add_subdirectory)

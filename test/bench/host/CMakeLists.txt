require_gcc_16()
find_package(TBB REQUIRED)
set(RAMJET_BENCH_INCLUDE_DIR "" CACHE PATH "Another copy of Ramjet's include folder, to time that")

set(rows reduce.cpp elementwise.cpp search.cpp scan.cpp segments.cpp by_key.cpp select.cpp
  merge.cpp sort.cpp)

add_executable(host_bench harness.cpp inputs.cpp floor.cpp)
set_target_properties(host_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(host_bench PRIVATE ramjet::headers TBB::tbb)

# The rows are compiled once for each contender, with the same options.
foreach(contender IN ITEMS ramjet thrust_omp thrust_tbb par_unseq serial)
  set(objects host_bench_${contender})
  string(TOUPPER BENCH_${contender} macro)
  add_library(${objects} OBJECT ${rows})
  target_compile_definitions(${objects} PRIVATE
    ${macro} THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
  target_link_libraries(${objects} PRIVATE ramjet::headers TBB::tbb)
  target_link_libraries(host_bench PRIVATE ${objects})
  # The peers are seldom rebuilt, and then all together.
  if(NOT contender STREQUAL ramjet)
    set_target_properties(${objects} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endforeach()
target_include_directories(host_bench_ramjet BEFORE PRIVATE ${RAMJET_BENCH_INCLUDE_DIR})
target_compile_definitions(host_bench_ramjet PRIVATE RAMJET_DEVICE_IS_HOST)

add_executable(bench harness.cu reduce.cu exact_sum.cu reduce_rows.cu reduce_by_key.cu reduce_axis.cu
  segmented_reduce.cu scan.cu segmented_scan.cu elementwise.cu search.cu select.cu
  sort.cu merge.cu groups.cu primitives.cu)
target_link_libraries(bench PRIVATE ramjet::ramjet)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

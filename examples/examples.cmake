set(examples_for_any_device
  sum_rows sum_columns dot_product summary_statistics
  sparse_matrix_vector run_length_encoding summed_area_table
  histogram word_count group_by)
set(examples_for_gpu ${examples_for_any_device} block_dot_product captured_graph)
set(examples_over_mpi distributed_sum_rows)

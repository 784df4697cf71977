set_source_files_properties(${cases} PROPERTIES LANGUAGE CUDA)
add_suite(gpu ${cases})
target_link_libraries(gpu_tests PRIVATE ramjet::ramjet)

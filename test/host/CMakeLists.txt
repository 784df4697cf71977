add_suite(host ${cases})
target_compile_definitions(host_tests PRIVATE RAMJET_DEVICE_IS_HOST)
target_link_libraries(host_tests PRIVATE ramjet_headers)

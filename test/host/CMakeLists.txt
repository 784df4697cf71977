add_suite(host ${cases} host_only.cpp)
target_compile_definitions(host_tests PRIVATE RAMJET_DEVICE_IS_HOST)
target_link_libraries(host_tests PRIVATE ramjet_headers)

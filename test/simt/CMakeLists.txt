find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)

add_suite(simt ${cases})
target_sources(simt_tests PRIVATE machine.cpp runtime.cpp)
# This folder comes before the library's, so its intrinsics.h is the one that is found.
target_include_directories(simt_tests BEFORE PRIVATE .)
target_compile_definitions(simt_tests PRIVATE RAMJET_HAS_KERNELS)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
# Kernels reinterpret memory as nvcc allows.
target_compile_options(simt_tests PRIVATE ${sanitizers} -O0 -g1 -fno-strict-aliasing)
target_link_options(simt_tests PRIVATE ${sanitizers})
target_link_libraries(simt_tests PRIVATE ramjet_headers Boost::context)
set_source_files_properties(machine.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")

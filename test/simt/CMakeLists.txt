require_gcc_16()
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)

add_library(simt STATIC machine.cpp runtime.cpp)
# This folder comes before the library's, so its intrinsics.h is the one that is found.
target_include_directories(simt PUBLIC .)
target_compile_definitions(simt PUBLIC RAMJET_HAS_KERNELS)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(simt INTERFACE ${sanitizers} -O0 -g1)
target_link_options(simt INTERFACE ${sanitizers})
target_link_libraries(simt PUBLIC ramjet::headers Boost::context)

add_suite(simt cpp TOGETHER ${cases} ${primitives} profile_ranges.cpp simulator.cpp tile_sizes.cpp
  LINKS simt)
target_sources(simt_tests PRIVATE profiler.cpp)

add_executable(deep_carry deep_carry.cpp)
target_link_libraries(deep_carry PRIVATE simt_main)
# This one takes longer to run than to compile.
set_source_files_properties(deep_carry.cpp PROPERTIES COMPILE_OPTIONS -O1)
add_labelled_test(simt deep_carry deep_carry)

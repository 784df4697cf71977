require_gcc_16()
add_suite(host cpp TOGETHER ${cases}
  host_bits.cpp host_items.cpp host_only.cpp host_sorting.cpp host_team.cpp manual.cpp
  LINKS ramjet::headers)
target_sources(host_tests PRIVATE rationed_new.cpp)
target_compile_definitions(host_main PUBLIC RAMJET_DEVICE_IS_HOST)

add_custom_target(host_examples)
foreach(name IN LISTS examples_for_any_device)
  set(source ${PROJECT_SOURCE_DIR}/examples/${name}.cu)
  set_source_files_properties(${source} PROPERTIES LANGUAGE CXX)
  add_executable(host_${name} ${source})
  target_compile_definitions(host_${name} PRIVATE RAMJET_DEVICE_IS_HOST)
  target_link_libraries(host_${name} PRIVATE ramjet::headers)
  add_dependencies(host_examples host_${name})
  add_example_test(host ${name} host_${name})
endforeach()

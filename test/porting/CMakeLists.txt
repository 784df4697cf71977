# Thrust's own build of the program runs on the host, and says what each of ours must print.
set(program ${CMAKE_CURRENT_SOURCE_DIR}/program.cu)
set_source_files_properties(${program} PROPERTIES LANGUAGE CXX)
add_executable(with_thrust ${program})
target_compile_definitions(with_thrust PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)
target_link_libraries(with_thrust PRIVATE ramjet::headers)

function(add_port label extension library)
  add_custom_command(OUTPUT ported.${extension} DEPENDS ${program}
    COMMAND sed s/thrust/ramjet/g ${program} > ported.${extension})
  add_executable(${label}_ported ported.${extension})
  target_link_libraries(${label}_ported PRIVATE ${library})
  add_dependencies(label_${label} ${label}_ported with_thrust)
  add_test(NAME ${label}.ported COMMAND bash -c "diff <($0) <($1 2>&1)"
    $<TARGET_FILE:with_thrust> $<TARGET_FILE:${label}_ported>)
  set_tests_properties(${label}.ported PROPERTIES LABELS ${label})
endfunction()

if(host IN_LIST RAMJET_TEST_LABELS)
  add_port(host cpp ramjet::headers)
  target_compile_definitions(host_ported PRIVATE RAMJET_DEVICE_IS_HOST)
endif()
if(gpu IN_LIST RAMJET_TEST_LABELS)
  add_port(gpu cu ramjet::ramjet)
  set_tests_properties(gpu.ported PROPERTIES SKIP_REGULAR_EXPRESSION "${no_gpu_found}")
endif()

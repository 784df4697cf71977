# The target headers_alone compiles each library header by itself.
file(GLOB_RECURSE internal CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/detail/*.h)
set(root ${PROJECT_SOURCE_DIR}/include/ramjet)
file(GLOB_RECURSE public CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.h)
file(GLOB block CONFIGURE_DEPENDS RELATIVE ${root} ${root}/block/*.h)

add_custom_target(headers_alone)

function(compile_alone build extension library)
  add_library(alone_${build} OBJECT EXCLUDE_FROM_ALL)
  target_link_libraries(alone_${build} PRIVATE ${library})
  add_dependencies(headers_alone alone_${build})
  foreach(header IN LISTS ARGN)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${build}/${header}.${extension})
    file(CONFIGURE OUTPUT ${source} CONTENT "#include <ramjet/${header}>\n")
    target_sources(alone_${build} PRIVATE ${source})
  endforeach()
endfunction()

# The simulated GPU's build sees all the code that nvcc does, but for intrinsics.h, in a third of the time.
compile_alone(kernels cpp simt ${public} ${internal})
compile_alone(nvcc cu ramjet::ramjet ramjet.h detail/cuda/intrinsics.h ${block})
compile_alone(plain cpp ramjet::ramjet ramjet.h)

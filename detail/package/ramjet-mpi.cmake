# Defines ramjet::mpi, which is ramjet::ramjet with MPI. Without MPI it sets `ramjet_NOT_FOUND_MESSAGE`.

find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  string(CONCAT ramjet_NOT_FOUND_MESSAGE "Ramjet's mpi component needs MPI. "
    "Install one, such as Debian's libopenmpi-dev, or set MPI_HOME to its folder.")
  return()
endif()

add_library(ramjet::mpi INTERFACE IMPORTED ${ramjet_scope})
target_link_libraries(ramjet::mpi INTERFACE ramjet::ramjet MPI::MPI_CXX)

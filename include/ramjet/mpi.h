// ramjet::mpi::over, and the algorithms that take it. Nothing else in Ramjet needs MPI.
#pragma once

#include <ramjet/mpi/count.h>
#include <ramjet/mpi/extrema.h>
#include <ramjet/mpi/policy.h>
#include <ramjet/mpi/reduce.h>
#include <ramjet/mpi/scan.h>

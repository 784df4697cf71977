#pragma once

#include <ramjet/mr/memory_resource.h>

namespace ramjet::mr {

/// Bases that compile only for memory resources.
template <resource Resource>
struct validator {};

template <resource First, resource Second>
struct validator2 {};

}  // namespace ramjet::mr

#pragma once

#include <ramjet/mr/host_memory_resource.h>
#include <ramjet/system/cpp/pointer.h>

namespace ramjet::host_system {

using memory_resource = host_memory_resource;
using universal_memory_resource = host_memory_resource;
using universal_host_pinned_memory_resource = host_memory_resource;

}  // namespace ramjet::host_system

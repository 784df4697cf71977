#pragma once

#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/system/cuda/pointer.h>

namespace ramjet::cuda {

using memory_resource = device_memory_resource;
using ramjet::universal_host_pinned_memory_resource;
using ramjet::universal_memory_resource;

}  // namespace ramjet::cuda

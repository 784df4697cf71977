#pragma once

#include <ramjet/mr/fancy_pointer_resource.h>
#include <ramjet/mr/new.h>

namespace ramjet {

using host_memory_resource =
    mr::fancy_pointer_resource<mr::new_delete_resource, pointer<void, host_system_tag>>;

}  // namespace ramjet

#pragma once

#include <ramjet/system/cpp/memory_resource.h>

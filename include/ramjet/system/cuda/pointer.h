#pragma once

#include <ramjet/system/cuda/memory.h>

#pragma once

#include <ramjet/system/cpp/memory.h>

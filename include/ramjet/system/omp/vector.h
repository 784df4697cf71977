#pragma once

#include <ramjet/system/cpp/vector.h>

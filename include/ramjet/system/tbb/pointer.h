#pragma once

#include <ramjet/system/cpp/pointer.h>

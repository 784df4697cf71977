#pragma once

#include <ramjet/system_error.h>

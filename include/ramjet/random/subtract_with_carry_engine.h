#pragma once

#include <ramjet/random.h>

#pragma once

#include <ramjet/execution_policy.h>

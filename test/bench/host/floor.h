// The rates at which all the cores together can read and copy memory.
#pragma once

#include "../table.h"

namespace bench {

// As they are just now. The first call tries several kinds of loop, since the best kind differs
// between processors.
rates measure_rates();

}  // namespace bench

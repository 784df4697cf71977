#pragma once

#include <ramjet/detail/functor.h>

#include <cuda/std/complex>

namespace ramjet::qualified {

using ::cuda::std::complex;
using ::cuda::std::polar;

// libcu++'s functions of these names take real numbers too. After `using namespace ramjet`, those
// would clash with the global ones.
#define RAMJET_OF_COMPLEX(function)                        \
  template <class... Numbers>                              \
    requires(detail::instance_of<Numbers, complex> || ...) \
  RAMJET_HOST_DEVICE auto function(const Numbers&... z) {  \
    return ::cuda::std::function(z...);                    \
  }
// clang-format off
RAMJET_OF_COMPLEX(abs) RAMJET_OF_COMPLEX(arg) RAMJET_OF_COMPLEX(norm) RAMJET_OF_COMPLEX(conj)
RAMJET_OF_COMPLEX(proj) RAMJET_OF_COMPLEX(exp) RAMJET_OF_COMPLEX(log) RAMJET_OF_COMPLEX(log10)
RAMJET_OF_COMPLEX(pow) RAMJET_OF_COMPLEX(sqrt)
RAMJET_OF_COMPLEX(cos) RAMJET_OF_COMPLEX(sin) RAMJET_OF_COMPLEX(tan)
RAMJET_OF_COMPLEX(cosh) RAMJET_OF_COMPLEX(sinh) RAMJET_OF_COMPLEX(tanh)
RAMJET_OF_COMPLEX(acos) RAMJET_OF_COMPLEX(asin) RAMJET_OF_COMPLEX(atan)
RAMJET_OF_COMPLEX(acosh) RAMJET_OF_COMPLEX(asinh) RAMJET_OF_COMPLEX(atanh)
#undef RAMJET_OF_COMPLEX

}  // namespace ramjet::qualified
// clang-format on

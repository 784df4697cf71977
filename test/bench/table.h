// What the GPU's benchmark and the host's both need to collect, time and print their rows.
#pragma once

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "items.h"

namespace bench {

inline std::vector<void (*)()>& groups() {
  static std::vector<void (*)()> all;
  return all;
}

// A file of rows defines one of these at namespace scope.
struct group {
  explicit group(void (*rows)()) { groups().push_back(rows); }
};

template <class Call>
double microseconds(const Call& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

struct rates {
  double read = 0;  // bytes a microsecond
  double copy = 0;  // counting bytes read and bytes written

  // In microseconds. Each written byte, and one read byte with it, moves at the copy rate.
  double floor(double bytes_read, double bytes_written) const {
    const double copied = bytes_written + std::min(bytes_read, bytes_written);
    return copied / copy + (bytes_read + bytes_written - copied) / read;
  }
};

// "2^20" for a power of two, else the number.
inline std::string size_name(index n) {
  const auto bits = static_cast<std::uint64_t>(n);
  return n >= 1024 && std::has_single_bit(bits) ? "2^" + std::to_string(std::countr_zero(bits))
                                                : std::to_string(n);
}

// Empty where there is no figure.
inline std::string cell(double value, const char* format) {
  char text[32] = "";
  if (value > 0) std::snprintf(text, sizeof(text), format, value);
  return text;
}

}  // namespace bench

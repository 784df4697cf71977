// Sums the rows of a matrix in two ways. Usage: sum_rows [rows [columns]]
#include <ramjet/ramjet.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <string_view>

#include "where.h"

namespace {

// Turns an item's index into its row. ramjet::linear_index_to_row_index does the same, and
// reduce_by_key recognises that one and takes the faster path of reduce_rows.
struct row_of {
  std::int64_t columns;

  RAMJET_HOST_DEVICE std::int64_t operator()(std::int64_t i) const { return i / columns; }
};

struct two_digits {
  RAMJET_HOST_DEVICE int operator()(std::int64_t i) const {
    return 10 + static_cast<int>(i % 9973 * 7919 % 211 % 90);
  }
};

std::int64_t positive_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < 1) {
    throw std::invalid_argument("'" + std::string(text) + "' is not a positive whole number");
  }
  return number;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 3) throw std::invalid_argument("usage: sum_rows [rows [columns]]");
  const std::int64_t rows = argc > 1 ? positive_number(argv[1]) : 5;
  const std::int64_t columns = argc > 2 ? positive_number(argv[2]) : 8;
  if (rows > std::numeric_limits<std::int64_t>::max() / columns)
    throw std::invalid_argument("the matrix is too large");
  say_where();

  const ramjet::counting_iterator<std::int64_t> indices(0);
  ramjet::device_vector<int> matrix(rows * columns, ramjet::no_init);
  ramjet::transform(indices, indices + rows * columns, matrix.begin(), two_digits{});

  // By key, as in Thrust: the items of a row have the same key.
  ramjet::device_vector<std::int64_t> by_key(rows);
  const auto keys = ramjet::make_transform_iterator(indices, row_of{columns});
  ramjet::reduce_by_key(keys, keys + rows * columns, matrix.begin(),
                        ramjet::make_discard_iterator(), by_key.begin());

  // Directly.
  ramjet::device_vector<std::int64_t> sums(rows);
  ramjet::reduce_rows(ramjet::device, matrix.begin(), rows, columns, sums.begin());

  constexpr std::int64_t shown = 10;
  for (std::int64_t row = 0; row < std::min(rows, shown); ++row) {
    std::cout << "[ ";
    for (std::int64_t column = 0; column < std::min(columns, shown); ++column) {
      std::cout << matrix[row * columns + column] << ' ';
    }
    std::cout << (columns > shown ? "... " : "") << "] = " << sums[row] << '\n';
  }
  if (rows > shown) std::cout << "... and " << rows - shown << " more\n";

  if (by_key != sums) throw std::logic_error("the two ways disagree");
  std::cout << "reduce_by_key and reduce_rows agree.\n";
} catch (const std::exception& error) {
  std::cerr << "sum_rows: " << error.what() << '\n';
  return 1;
}

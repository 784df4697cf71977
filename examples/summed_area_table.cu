// Replaces each pixel by the sum of all those above it and to its left, itself included. The sum of
// any rectangle then takes four look-ups.
#include <ramjet/ramjet.h>

#include <iostream>

#include "print.h"
#include "where.h"

namespace {

constexpr int rows = 4;
constexpr int columns = 5;

// Where the i-th pixel is, counting down each column in turn.
struct down_columns {
  RAMJET_HOST_DEVICE int operator()(int i) const { return i % rows * columns + i / rows; }
};

}  // namespace

int main() try {
  say_where();

  ramjet::device_vector<int> table(rows * columns, ramjet::no_init);
  ramjet::sequence(table.begin(), table.end(), 1);
  print("image", table, columns);

  // Both scans are in place. The columns are the rows of a transposed view.
  ramjet::inclusive_scan_rows(table.begin(), rows, columns, table.begin());
  const auto transposed = ramjet::make_permutation_iterator(
      table.begin(),
      ramjet::make_transform_iterator(ramjet::counting_iterator<int>(0), down_columns{}));
  ramjet::inclusive_scan_rows(transposed, columns, rows, transposed);
  print("table", table, columns);

  const auto at = [&](int row, int column) -> int { return table[row * columns + column]; };
  std::cout << "rows 1 to 2, columns 2 to 4 = " << at(2, 4) - at(0, 4) - at(2, 1) + at(0, 1)
            << '\n';
} catch (const std::exception& error) {
  std::cerr << "summed_area_table: " << error.what() << '\n';
  return 1;
}

// y = A x in one call, for a matrix A in compressed sparse row (CSR) form.
#include <ramjet/ramjet.h>

#include <iostream>

#include "print.h"
#include "where.h"

namespace {

struct product {
  RAMJET_HOST_DEVICE float operator()(const ramjet::tuple<float, float>& factors) const {
    return ramjet::get<0>(factors) * ramjet::get<1>(factors);
  }
};

}  // namespace

int main() try {
  say_where();

  // [ 1 0 2 0 ]
  // [ 0 0 0 0 ]
  // [ 3 4 5 6 ]
  // [ 0 0 0 7 ]
  const ramjet::device_vector<float> entries{1, 2, 3, 4, 5, 6, 7};
  const ramjet::device_vector<int> columns{0, 2, 0, 1, 2, 3, 3};
  const ramjet::device_vector<int> row_starts{0, 2, 2, 6, 7};
  const ramjet::device_vector<float> x{1, 10, 100, 1000};

  // The products are never stored. Work is shared out evenly, however the rows' lengths differ.
  const auto x_for_entry = ramjet::make_permutation_iterator(x.begin(), columns.begin());
  const auto products = ramjet::make_transform_iterator(
      ramjet::make_zip_iterator(entries.begin(), x_for_entry), product{});
  ramjet::device_vector<float> y(row_starts.size() - 1);
  ramjet::segmented_reduce(products, row_starts.begin(), row_starts.end(), y.begin());
  print("A x", y);
} catch (const std::exception& error) {
  std::cerr << "sparse_matrix_vector: " << error.what() << '\n';
  return 1;
}

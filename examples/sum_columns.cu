// Sums the columns of a matrix, and then reduces other views of the same items along an axis.
#include <ramjet/ramjet.h>

#include <iostream>

#include "print.h"
#include "where.h"

int main() try {
  say_where();

  constexpr int rows = 4;
  constexpr int columns = 6;
  ramjet::device_vector<int> matrix(rows * columns, ramjet::no_init);
  ramjet::sequence(matrix.begin(), matrix.end());
  print("matrix", matrix, columns);

  ramjet::device_vector<int> sums(columns);
  ramjet::reduce_columns(matrix.begin(), rows, columns, sums.begin());
  print("column sums", sums);

  // Each row is two pixels of three channels. Axis 1 runs over a row's pixels.
  const auto image = ramjet::make_mdspan(matrix.begin(), rows, 2, 3);
  ramjet::device_vector<int> brightest(rows * 3);
  ramjet::reduce_axis(image, 1, brightest.begin(), 0, ramjet::maximum<>{});
  print("greatest of each channel in each row", brightest, 3);

  // A padded layout: the middle four columns alone.
  using shape = cuda::std::dextents<int, 2>;
  const cuda::std::layout_stride::mapping<shape> padded(shape(rows, 4),
                                                        cuda::std::array{columns, 1});
  sums.resize(rows);
  ramjet::reduce_axis(ramjet::make_mdspan(matrix.begin() + 1, padded), 1, sums.begin());
  print("row sums of the middle", sums);
} catch (const std::exception& error) {
  std::cerr << "sum_columns: " << error.what() << '\n';
  return 1;
}

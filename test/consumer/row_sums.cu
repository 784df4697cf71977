#include <ramjet/ramjet.h>

#include <iostream>

int main() try {
  const int rows = 1000;
  const int cols = 64;
  ramjet::device_vector<float> matrix(rows * cols, 1.F);
  ramjet::device_vector<float> sums(rows);
  ramjet::reduce_rows(ramjet::device, matrix.begin(), rows, cols, sums.begin());
  std::cout << sums[0] << ' ' << ramjet::reduce(sums) << '\n';  // 64 64000
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

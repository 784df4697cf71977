// Counts numbers in two ways: in bins with given edges, and by each value that turns up.
#include <ramjet/ramjet.h>

#include <exception>
#include <iostream>

#include "print.h"
#include "where.h"

int main() try {
  say_where();

  const ramjet::device_vector<int> ages{34, 8, 71, 19, 34, 45, 8, 62, 27, 34, 90, 19};

  // Once the ages are sorted, an edge's position is the number of ages below it.
  ramjet::device_vector<int> sorted = ages;
  ramjet::sort(sorted.begin(), sorted.end());
  const ramjet::device_vector<int> edges{18, 40, 65, 120};
  ramjet::device_vector<int> bins(edges.size());
  ramjet::lower_bound(sorted.begin(), sorted.end(), edges.begin(), edges.end(), bins.begin());
  ramjet::adjacent_difference(bins.begin(), bins.end(), bins.begin());
  print("upper edges", edges);
  print("in each bin", bins);

  // A group-by needs no edges, and no sort by the caller.
  ramjet::device_vector<int> values(ages.size());
  ramjet::device_vector<int> counts(ages.size());
  const auto ends = ramjet::reduce_by_unsorted_key(
      ages.begin(), ages.end(), ramjet::make_constant_iterator(1), values.begin(), counts.begin());
  values.erase(ends.first, values.end());
  counts.erase(ends.second, counts.end());
  print("values", values);
  print("counts", counts);
} catch (const std::exception& error) {
  std::cerr << "histogram: " << error.what() << '\n';
  return 1;
}

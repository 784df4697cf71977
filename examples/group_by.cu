// SELECT store, year, SUM(amount) FROM sales GROUP BY store, year ORDER BY store, year
#include <ramjet/ramjet.h>

#include <exception>
#include <iostream>

#include "print.h"
#include "where.h"

int main() try {
  say_where();

  const ramjet::device_vector<int> store{7, 2, 7, 2, 5, 7, 2, 5};
  const ramjet::device_vector<int> year{2025, 2024, 2024, 2024, 2025, 2025, 2025, 2025};
  const ramjet::device_vector<float> amount{10, 4.5, 8, 1.5, 3, 2.5, 20, 6};

  // A zip of the two columns is one column of keys, ordered by store and then by year.
  const auto keys = ramjet::make_zip_iterator(store.begin(), year.begin());
  ramjet::device_vector<int> stores(store.size());
  ramjet::device_vector<int> years(store.size());
  ramjet::device_vector<float> totals(store.size());
  const auto ends = ramjet::reduce_by_unsorted_key(
      keys, keys + std::ssize(store), amount.begin(),
      ramjet::make_zip_iterator(stores.begin(), years.begin()), totals.begin());

  totals.erase(ends.second, totals.end());
  stores.resize(totals.size());
  years.resize(totals.size());
  print("store", stores);
  print("year", years);
  print("total", totals);
} catch (const std::exception& error) {
  std::cerr << "group_by: " << error.what() << '\n';
  return 1;
}

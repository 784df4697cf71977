#include "backends.h"
#include "reference.h"

namespace {

// The keys are such values too.
template <class On, class T>
void check_every_segmented_call() {
  INFO("size = ", sizeof(T));
  const int n = (test::simulated ? 700'000 : 7'000'000) / (sizeof(T) + 16) / 70 * 70;
  const auto items = test::tabulate(n, [](test::index i) { return T(i); });
  const auto v = On::put(items);
  const auto runs = test::random_runs(n, 150);
  const auto starts = test::offsets_of_runs(runs);

  auto out = On::put(test::tabulate(n, [&](test::index i) { return T(runs[i]); }));
  ramjet::exclusive_scan_by_key(On::policy(), out.begin(), out.end(), v.begin(), out.begin(),
                                items[1]);
  CHECK(test::mismatch(out, test::scan_segments(false, items, starts, items, items[1])) == -1);

  const auto offsets = On::put(starts);
  out.erase(ramjet::segmented_reduce(On::policy(), v.begin(), offsets.begin(), offsets.end(),
                                     out.begin(), items[1]),
            out.end());
  CHECK(test::mismatch(out, test::fold_segments(items, starts, items[1])) == -1);

  out.erase(ramjet::reduce_columns(On::policy(), v.begin(), n / 5, 5, out.begin(), items[1]),
            out.end());
  std::vector columns(5, items[1]);
  for (int i = 0; i < n; ++i) columns[i % 5] = columns[i % 5] + items[i];
  CHECK(test::mismatch(out, columns) == -1);
}

}  // namespace

TEST_EVERY_POLICY("values of odd sizes and alignments in scans, segments and columns") {
  check_every_segmented_call<On, test::blob<3>>();
  check_every_segmented_call<On, test::blob<132, 4>>();
  check_every_segmented_call<On, test::blob<1024, 64>>();
}

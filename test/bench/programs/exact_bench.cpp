// Sums under host.reproducible(), beside Ramjet's plain ones.
#include <ramjet/host_vector.h>
#include <ramjet/reduce.h>
#include <ramjet/tabulate.h>

#include "../table.h"

namespace {

using namespace bench;

constexpr std::int64_t large = 1 << 27;

template <class T>
bool exact_row(const char* what, spread kind, std::int64_t n) {
  ramjet::host_vector<T> v(n, ramjet::no_init);
  ramjet::tabulate(ramjet::host, v.begin(), v.end(), spread_item<T>{kind});
  T results[2] = {};
  double best[2] = {1e300, 1e300};
  for (int turn = 0; turn < (n < large / 4 ? 200 : 10); ++turn) {
    const auto time = [&](int i, auto policy) {
      best[i] = std::min(best[i], microseconds([&] { results[i] = ramjet::reduce(policy, v); }));
    };
    time(0, ramjet::host.reproducible());
    time(1, ramjet::host);
  }
  const bool agreed = std::abs(results[0] - results[1]) <= 1e-3 * std::abs(results[0]);
  const bool has_goal = n >= large / 2 && kind != spread::wide;
  const double ratio = best[0] / best[1];
  std::printf("%-4s %-8s %-5s %10.2f %10.2f %6.2f  %s\n", what,
              spread_names[static_cast<int>(kind)], size_name(n).c_str(), best[0], best[1], ratio,
              !agreed      ? "WRONG RESULT"
              : !has_goal  ? ""
              : ratio <= 2 ? "met"
                           : "missed");
  return agreed;
}

}  // namespace

int main() try {
  std::printf("%-19s %10s %10s %6s  target\n", "job", "exact_us", "plain_us", "ratio");
  bool agreed = true;
  for (const int n : {1000, 1 << 20}) {
    agreed &= exact_row<float>("f32", spread::normal, n);
    agreed &= exact_row<double>("f64", spread::normal, n);
  }
  for (const spread kind : {spread::uniform, spread::normal, spread::wide}) {
    agreed &= exact_row<float>("f32", kind, large);
    agreed &= exact_row<double>("f64", kind, large / 2);
  }
  return agreed ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "exact_bench: %s\n", error.what());
  return 1;
}

// Which threads a host call runs on.
#include <omp.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>
#include <thread>

#include "backends.h"
#include "samples.h"

namespace {

// Passes items through, and notes the size of each team that they were read in.
struct team_log {
  std::atomic<int> largest = 0;

  auto reader() {
    return [this](int x) {
      if (omp_get_num_threads() > largest) largest = omp_get_num_threads();
      return x;
    };
  }
};

template <class Policy>
int team_of_sum(Policy policy, test::index n) {
  team_log log;
  const auto ones =
      ramjet::make_transform_iterator(ramjet::make_constant_iterator(1), log.reader());
  CHECK(ramjet::reduce(policy, ones, ones + n) == n);
  return log.largest;
}

// OpenMP's number of threads, for the length of a test.
class usual_threads {
 public:
  explicit usual_threads(int count) { omp_set_num_threads(count); }
  ~usual_threads() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

}  // namespace

TEST_CASE("the number of threads is the policy's, or else OpenMP's") {
  const usual_threads usual(3);
  CHECK(team_of_sum(ramjet::host, 1 << 18) == 3);
  CHECK(team_of_sum(ramjet::host.threads(0), 1 << 18) == 3);
  for (const int count : {1, 2, 5, 70}) {
    CHECK(team_of_sum(ramjet::host.threads(count), 1 << 24) == count);
    CHECK(team_of_sum(ramjet::host.threads(count)(std::allocator<char>()), 1 << 18) == count);
    CHECK(team_of_sum(ramjet::host(std::allocator<char>()).threads(count), 1 << 18) == count);
  }
  for (const int count : {-1, 1'000'000}) {
    CHECK_THROWS_WITH_AS(team_of_sum(ramjet::host.threads(count), 10),
                         doctest::Contains("reduce: the policy's number of threads"),
                         std::invalid_argument);
  }
}

TEST_CASE("a small input does not wake the team") {
  const auto four = ramjet::host.threads(4);
  auto items = test::random_items<int>(1000);
  std::vector<int> out(2 * items.size());
  team_log log;
  const auto first = ramjet::make_transform_iterator(items.cbegin(), log.reader());
  const auto last = first + 1000;
  const auto less = [read = log.reader()](int a, int b) { return read(a) < b; };
  ramjet::inclusive_scan(four, first, last, out.begin());
  ramjet::unique_copy(four, first, last, out.begin());
  ramjet::reduce_by_key(four, first, last, first, out.begin(), out.begin() + 1000);
  ramjet::reduce_by_unsorted_key(four, first, last, first, out.begin(), out.begin() + 1000);
  ramjet::reduce_rows(four, first, 10, 100, out.begin());
  ramjet::reduce_columns(four, first, 100, 10, out.begin());
  CHECK(ramjet::find(four, first, last, -1) == last);
  CHECK(*ramjet::min_element(four, first, last) == 0);
  ramjet::sort(four, items.begin(), items.end(), less);
  ramjet::merge(four, first, first + 500, first + 500, last, out.begin());
  ramjet::set_union(four, first, first + 500, first + 500, last, out.begin());
  ramjet::lower_bound(four, first, last, first, last, out.begin());
  CHECK(log.largest == 1);

  // This goes by the clock, so a call that is interrupted may.
  int woken = 0;
  for (int call = 0; call < 100; ++call) {
    log.largest = 0;
    ramjet::transform(four, items.begin(), items.end(), out.begin(), log.reader());
    woken += log.largest > 1 ? 1 : 0;
  }
  CHECK(woken < 50);
}

TEST_CASE("a short range of expensive items is shared out") {
  std::mutex mutex;
  std::set<std::thread::id> threads;
  const auto nap = [&](int microseconds) {
    if (microseconds == 0) return 0;
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    const std::scoped_lock lock(mutex);
    threads.insert(std::this_thread::get_id());
    return microseconds;
  };
  const auto threads_used = [&](const std::vector<int>& naps) {
    std::vector<int> out(naps.size(), -1);
    threads.clear();
    ramjet::transform(ramjet::host.threads(4), naps.begin(), naps.end(), out.begin(), nap);
    CHECK(out == naps);
    return threads.size();
  };
  std::vector<int> naps(40, 2000);
  naps[0] = 0;
  CHECK(threads_used(naps) > 1);
  CHECK(threads_used(std::vector<int>(9, 500)) == 4);
  // It now knows not to wait for the first.
  CHECK(threads_used({500, 500}) == 2);

  threads.clear();
  ramjet::for_each(ramjet::host.threads(4), naps.begin() + 1, naps.begin() + 10, nap);
  CHECK(threads.size() == 4);
}

TEST_CASE("a call inside a parallel region stays on its thread") {
  const int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(4);
  constexpr int n = 200'000;
  std::atomic<int> nested = 0;
  const auto ones = ramjet::make_transform_iterator(ramjet::make_constant_iterator(1), [&](int x) {
    if (omp_get_active_level() > 1) ++nested;
    return x;
  });
  const auto last_of_scan = [&](int /*ignored*/) {
    std::vector<int> sums(n);
    ramjet::inclusive_scan(ramjet::host.threads(4), ones, ones + n, sums.begin());
    ramjet::sort(ramjet::host, sums.begin(), sums.end(), ramjet::greater<>{});
    return sums.front();
  };
  std::vector<int> results(6);
#pragma omp parallel for num_threads(3)
  for (int i = 0; i < 3; ++i) results[i] = last_of_scan(0);
  ramjet::transform(ramjet::host.threads(2), results.begin(), results.begin() + 3,
                    results.begin() + 3, last_of_scan);
  omp_set_max_active_levels(levels);
  CHECK(results == std::vector<int>(6, n));
  CHECK(nested == 0);
}

TEST_CASE("calls from several threads share one team's worth of cores") {
  const usual_threads usual(4);
  constexpr int n = 1 << 18;
  std::atomic<bool> started = false;
  std::atomic<bool> released = false;
  const auto held = ramjet::make_transform_iterator(ramjet::make_constant_iterator(1), [&](int x) {
    if (!started.exchange(true)) started.notify_all();
    released.wait(false);
    return x;
  });
  int total = 0;
  std::thread other([&] { total = ramjet::reduce(ramjet::host.threads(2), held, held + n); });
  started.wait(false);
  CHECK(team_of_sum(ramjet::host, n) == 2);
  released = true;
  released.notify_all();
  other.join();
  CHECK(total == n);
  CHECK(team_of_sum(ramjet::host, n) == 4);

  const auto items = test::random_floats(n);
  const auto scanned = [&](auto policy) {
    std::vector<float> sums(n);
    ramjet::inclusive_scan(policy, items.begin(), items.end(), sums.begin());
    return sums;
  };
  const auto expected = scanned(ramjet::seq);
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> callers(6);
    for (auto& caller : callers) {
      caller = std::jthread([&] {
        for (int i = 0; i < 5; ++i) right += scanned(ramjet::host) == expected ? 1 : 0;
      });
    }
  }
  CHECK(right == 30);
}

TEST_CASE("an exception on a host thread reaches the caller") {
  constexpr int n = 500'000;
  const auto policy = ramjet::host.threads(5);
  const auto fussy = [](int x) { return x == 0 ? throw std::domain_error("zero") : x; };
  std::vector<int> out(2 * n);
  for (const int place : {0, 20'000, n - 1}) {
    std::vector<int> items(n, 1);
    items[place] = 0;
    const auto first = ramjet::make_transform_iterator(items.cbegin(), fussy);
    const auto last = first + n;
    CHECK_THROWS_AS(ramjet::reduce(policy, first, last), std::domain_error);
    CHECK_THROWS_AS(ramjet::copy(policy, first, last, out.begin()), std::domain_error);
    CHECK_THROWS_AS(ramjet::find(policy, first, last, 2), std::domain_error);
    CHECK_THROWS_AS(ramjet::reduce_columns(policy, first, n / 4, 4, out.begin()),
                    std::domain_error);
    // In these, other threads are waiting for the tile that throws.
    CHECK_THROWS_AS(ramjet::inclusive_scan(policy, first, last, out.begin()), std::domain_error);
    CHECK_THROWS_AS(ramjet::unique_copy(policy, first, last, out.begin()), std::domain_error);
    CHECK_THROWS_AS(ramjet::reduce_by_key(policy, first, last, first, out.begin(), out.begin() + n),
                    std::domain_error);
    CHECK(team_of_sum(policy, n) == 5);
  }
}

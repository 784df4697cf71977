#include "harness.h"

#include <omp.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <cuda/std/version>

#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <print>
#include <regex>
#include <sstream>
#include <thread>
#include <utility>

#include "floor.h"

namespace bench {
namespace {

constexpr const char* usage = R"(usage: host_bench [options] [regex]
  regex           only the rows whose names match, such as '^reduce f32'
  --sizes LIST    these numbers of items, from 1000 to 2^28, such as 1000,2^20
  --budget MS     the time to spend on each contender in a row (20)
  --drop FACTOR   above 2^20 items, leave out a peer that was this far behind the best at 2^20
  --alone         time Ramjet alone, and check nothing
  --no-floor      do not measure the memory's rates
  --csv
)";

struct options {
  std::regex filter{"."};
  std::vector<index> sizes;
  double budget = 20'000;  // microseconds
  double drop = 0;
  bool alone = false;
  bool floor = true;
  bool csv = false;
};

constexpr int contenders = 5;
constexpr int ours = std::to_underlying(contender::ramjet);
constexpr int serial = std::to_underlying(contender::serial);
constexpr index middling = 1 << 20;

// In microseconds, and 0 for a contender that is absent.
using times = std::array<double, contenders>;

struct listing {
  std::string name;
  target goal;
  std::array<std::function<job(index)>, contenders> make{};
  times when_middling{};
};

std::vector<listing> rows;

double best_peer(const times& all) {
  double best = 0;
  for (int who = ours + 1; who < contenders; ++who) {
    if (all[who] > 0 && (best == 0 || all[who] < best)) best = all[who];
  }
  return best;
}

bool uses_tbb(int who) {
  return contender(who) == contender::thrust_tbb || contender(who) == contender::par_unseq;
}

int running_threads() {
  int running = 0;
  std::error_code no_proc;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", no_proc)) {
    std::string status;
    std::getline(std::ifstream(thread.path() / "stat"), status);
    running += static_cast<int>(status.contains(") R "));
  }
  return running;
}

// Idle workers spin for some milliseconds, on the cores that the other runtime is about to need.
void hand_cores_to(bool tbb) {
  static bool tbb_has_them = false;
  if (std::exchange(tbb_has_them, tbb) == tbb) return;
  for (int naps = 0; naps < 500 && running_threads() > 1; ++naps)
    std::this_thread::sleep_for(std::chrono::microseconds(500));
}

// Calls piece(begin, end) over [0, bytes), on the threads of the contender's own runtime.
template <class Piece>
void share_out(int who, index bytes, Piece piece) {
  const index shares = bytes < middling ? 1 : omp_get_max_threads();
  const auto share = [&](index i) { piece(bytes * i / shares, bytes * (i + 1) / shares); };
  if (shares == 1) {
    share(0);
  } else if (uses_tbb(who)) {
    tbb::parallel_for(index{0}, shares, share, tbb::static_partitioner{});
  } else {
#pragma omp parallel for schedule(static)
    for (index i = 0; i < shares; ++i) share(i);
  }
}

// Gives a call that works in place its items. With `wipe`, other outputs lose what they held, so
// that no contender gets the credit for another's results, or the cost of new pages.
void prepare(int who, const job& work, bool wipe) {
  const auto renew = [&](const output& out) {
    if (out.initial == nullptr && !wipe) return;
    share_out(who, out.room * out.item_bytes, [&](index begin, index end) {
      char* const to = static_cast<char*>(out.items) + begin;
      if (out.initial != nullptr) {
        std::memcpy(to, static_cast<const char*>(out.initial) + begin, end - begin);
      } else {
        std::memset(to, 0x5a, end - begin);
      }
    });
  };
  std::ranges::for_each(work.outputs, renew);
  std::ranges::for_each(work.consumed, renew);
}

index bytes_written(const output& out, double returned) {
  return out.item_bytes *
         (out.counted ? std::clamp(static_cast<index>(returned), index{0}, out.room) : out.room);
}

struct result {
  double returned = 0;
  std::uint64_t hash = 0;

  bool operator==(const result&) const = default;
};

// A sum over the outputs' four-byte words, each hashed with its place.
result result_of(int who, const job& work, double returned) {
  std::atomic<std::uint64_t> hash = 0;
  for (const output& out : work.outputs) {
    const index bytes = bytes_written(out, returned);
    const index split = static_cast<index>(returned) * out.item_bytes;
    const auto hash_at = [&](index at, index length) {
      unsigned word = 0;
      std::memcpy(&word, static_cast<const char*>(out.items) + at, length);
      return scramble((work.any_order ? index{at < split} : at) << 32 | word);
    };
    share_out(who, bytes / 4, [&](index begin, index end) {
      std::uint64_t sum = 0;
      for (index i = begin; i < end; ++i) sum += hash_at(4 * i, 4);
      hash += sum;
    });
    hash = 31 * hash + hash_at(bytes - bytes % 4, bytes % 4);
  }
  return {returned, hash};
}

// The median of the calls that fit in `length`, or of one. The clock cannot time a short call, so
// those go in batches, unless each needs fresh items.
double turn(int who, const job& work, double length) {
  const bool needs_fresh = !work.consumed.empty() ||
                           (!work.any_items && std::ranges::any_of(work.outputs, &output::initial));
  std::vector<double> samples;
  int batch = 1;
  for (double spent = 0; spent < length && samples.size() < 200;) {
    if (needs_fresh) prepare(who, work, false);
    const double time = microseconds([&] {
      for (int i = 0; i < batch; ++i) work.call();
    });
    spent += time;
    samples.push_back(time / batch);
    if (time < 10 && !needs_fresh) batch *= 2;
  }
  std::ranges::sort(samples);
  return samples[(samples.size() - 1) / 2];
}

struct outcome {
  times time{};
  double bytes_read = 0;
  double bytes_written = 0;
  double floor = 0;
  bool agreed = false;
};

bool takes_part(int who, const listing& entry, index n, const options& chosen) {
  if (who == ours) return true;
  if (!entry.make[who] || chosen.alone || (who == serial) != (n == tiny)) return false;
  return n <= middling || chosen.drop == 0 ||
         entry.when_middling[who] <= chosen.drop * best_peer(entry.when_middling);
}

// The contenders and the floor take three turns, so that other load on the machine falls on all
// alike, and each gets its best. A call that outlasts a turn is a turn by itself.
outcome measure(const listing& entry, index n, const options& chosen) {
  constexpr int turns = 3;
  const double length = chosen.budget / turns;
  hand_cores_to(false);
  std::array<job, contenders> jobs{};
  for (int who = 0; who < contenders; ++who) {
    if (takes_part(who, entry, n, chosen)) jobs[who] = entry.make[who](n);
  }

  outcome found;
  result expected;
  for (int who = 0; who < contenders; ++who) {
    if (!jobs[who].call) continue;
    const job& work = jobs[who];
    hand_cores_to(uses_tbb(who));
    prepare(who, work, !found.agreed);
    double returned = 0;
    const double first = microseconds([&] { returned = work.call(); });
    if (who == ours) {
      if (!chosen.alone) expected = result_of(who, work, returned);
      found.bytes_read = static_cast<double>(work.bytes_read);
      for (const output& out : work.outputs)
        found.bytes_written += static_cast<double>(bytes_written(out, returned));
    } else if (!found.agreed) {
      found.agreed = result_of(who, work, returned) == expected;
    }
    found.time[who] = n > middling && first > length ? first : turn(who, work, length);
  }

  const auto time_floor = [&] {
    // Smaller inputs stay in the cache.
    if (n <= middling || !chosen.floor) return;
    hand_cores_to(false);
    const double floor = measure_rates().floor(found.bytes_read, found.bytes_written);
    found.floor = found.floor == 0 ? floor : std::min(found.floor, floor);
  };
  time_floor();
  for (int round = 1; round < turns; ++round) {
    time_floor();
    for (int who = 0; who < contenders; ++who) {
      if (!jobs[who].call) continue;
      double& time = found.time[who];
      const bool far_behind = who != ours && time > 3 * best_peer(found.time);
      if (time > (far_behind ? 1 : 25) * chosen.budget) continue;
      hand_cores_to(uses_tbb(who));
      time = std::min(time, turn(who, jobs[who], length));
    }
  }
  return found;
}

void print(const options& chosen, const std::array<std::string, 11>& cells) {
  constexpr int widths[] = {11, 11, 11, 12, 9, 9, 8, 7, 9, 1};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (chosen.csv) {
      std::print("{}{}", i == 0 ? "" : ",", cells[i]);
    } else if (i == 0) {
      std::print("{:<48}", cells[i]);
    } else {
      std::print(" {:>{}}", cells[i], widths[i - 1]);
    }
  }
  std::println("");
  std::fflush(stdout);
}

void report(const listing& entry, index n, const outcome& found, const options& chosen) {
  target goal = n == entry.goal.at ? entry.goal : target{};
  if (n == tiny) goal.times_best = 1 / 1.2;
  const double time = found.time[ours];
  const double best = best_peer(found.time);
  const double floor = found.floor;

  std::string verdict;
  if (best > 0) {
    const bool met =
        best / time >= goal.times_best && (floor == 0 || floor / time >= goal.of_floor);
    verdict = !found.agreed                    ? "WRONG RESULT"
              : met                            ? "met"
              : best / goal.times_best < floor ? "SHORT (target is under the floor)"
                                               : "SHORT";
  }
  const auto us = [](double value) { return cell(value, value < 100 ? "%.3f" : "%.0f"); };
  print(chosen, {entry.name + " " + size_name(n), us(time), us(found.time[1]), us(found.time[2]),
                 us(found.time[3]), us(found.time[serial]), us(floor), cell(floor / time, "%.3f"),
                 cell(best / time, "%.2f"),
                 cell(goal.times_best, "%.2fx") + cell(100 * goal.of_floor, " %.0f%%"), verdict});
}

struct step {
  int stage;
  index n;
  listing* entry;
};

// The headline rows go first, then all that are quick, then the rest. Rows of one size go together,
// since they share inputs.
std::vector<step> plan(const options& chosen) {
  std::vector<step> steps;
  for (listing& entry : rows) {
    std::vector sizes{tiny, index{1} << 12, middling, large};
    if (entry.goal.at != large) sizes.push_back(entry.goal.at);
    for (const index n : chosen.sizes.empty() ? sizes : chosen.sizes) {
      if (!entry.make[ours] || !std::regex_search(entry.name + " " + size_name(n), chosen.filter))
        continue;
      const bool headline = entry.goal.kind == kind::headline && n <= entry.goal.at;
      const int slow_stage = entry.goal.kind == kind::variant ? 3 : 2;
      steps.push_back({headline ? 0 : n <= middling ? 1 : slow_stage, n, &entry});
    }
  }
  std::ranges::stable_sort(steps, {}, [](const step& s) { return std::pair(s.stage, s.n); });
  return steps;
}

// Returns whether every result was right.
bool run(const options& chosen) {
  // OpenMP would bind the main thread, and TBB would then see one core.
  if (omp_get_proc_bind() != omp_proc_bind_false && !chosen.alone)
    throw std::invalid_argument("unset OMP_PROC_BIND and OMP_PLACES, which slow the TBB peers");
  const int threads = omp_get_max_threads();
  const tbb::global_control same_threads(tbb::global_control::max_allowed_parallelism, threads);
  for (auto* add_rows : groups()) add_rows();
  const std::vector<step> steps = plan(chosen);
  if (steps.empty()) throw std::invalid_argument("no row matches");

  const bool needs_floor =
      chosen.floor && std::ranges::any_of(steps, [](const step& s) { return s.n > middling; });
  const rates memory = needs_floor ? measure_rates() : rates{};
  std::println("# {} threads, compiler {}, CCCL {}.{}.{}{}{}", threads, __VERSION__,
               CCCL_MAJOR_VERSION, CCCL_MINOR_VERSION, CCCL_PATCH_VERSION,
               cell(memory.read / 1e3, ", read %.1f GB/s"),
               cell(memory.copy / 1e3, ", copy %.1f GB/s"));
  print(chosen, {"job", "ramjet_us", "omp_us", "tbb_us", "par_unseq_us", "serial_us", "floor_us",
                 "of_floor", "x_best", "target", "verdict"});

  bool all_agreed = true;
  for (const auto& [stage, n, entry] : steps) {
    const outcome found = measure(*entry, n, chosen);
    if (n == middling) entry->when_middling = found.time;
    all_agreed = all_agreed && (found.agreed || best_peer(found.time) == 0);
    report(*entry, n, found, chosen);
  }
  return all_agreed;
}

// The rows need at least their longest row of items, and their keys must fit in an int.
std::vector<index> parse_sizes(const std::string& list) {
  std::vector<index> sizes;
  std::istringstream words(list);
  for (std::string word; std::getline(words, word, ',');) {
    const double n =
        word.starts_with("2^") ? std::exp2(std::stoi(word.substr(2))) : std::stod(word);
    if (std::isnan(n) || n < tiny || n > 2 * large)
      throw std::out_of_range("a size is from 1000 to 2^28");
    sizes.push_back(static_cast<index>(n));
  }
  return sizes;
}

std::optional<options> parse(const std::vector<std::string>& arguments) try {
  options chosen;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    if (argument == "--csv") {
      chosen.csv = true;
    } else if (argument == "--alone") {
      chosen.alone = true;
    } else if (argument == "--no-floor") {
      chosen.floor = false;
    } else if (argument == "--sizes") {
      chosen.sizes = parse_sizes(arguments.at(++i));
    } else if (argument == "--budget") {
      chosen.budget = 1000 * std::stod(arguments.at(++i));
    } else if (argument == "--drop") {
      chosen.drop = std::stod(arguments.at(++i));
    } else if (argument.starts_with("-")) {
      return {};
    } else {
      chosen.filter = argument;
    }
  }
  if (chosen.budget > 0 && (chosen.drop == 0 || chosen.drop >= 1)) return chosen;
  return {};
} catch (const std::logic_error&) {
  return {};
}

}  // namespace

void add_row(contender who, const std::string& name, target goal, std::function<job(index)> make) {
  auto entry = std::ranges::find(rows, name, &listing::name);
  if (entry == rows.end()) entry = rows.insert(entry, {name, goal});
  entry->make[std::to_underlying(who)] = std::move(make);
}

}  // namespace bench

int main(int argc, char** argv) try {
  const auto chosen = bench::parse({argv + 1, argv + argc});
  if (!chosen) {
    std::fputs(bench::usage, stderr);
    return 2;
  }
  return bench::run(*chosen) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "host_bench: " << error.what() << '\n';
  return 1;
}

#include "floor.h"

#include <omp.h>

#include <cstring>
#include <memory>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include "harness.h"

namespace bench {
namespace {

constexpr index line = 64;
constexpr index page = 4096;
constexpr index bytes = 4 * large;

// One thread's share. A core has more misses in flight if it follows several streams at once.
struct share {
  const char* from;
  char* to;
  index length;
  int streams;
  index ahead;  // how far to prefetch, if at all
};

template <class Visit>
void each_line(share part, Visit visit) {
  const index stride = part.length / part.streams;
  for (index start = 0; start < stride; start += line) {
    for (index at = start; at < part.length; at += stride) {
      if (part.ahead > 0) __builtin_prefetch(part.from + at + part.ahead, 0, 2);
      visit(part.from + at, part.to + at);
    }
  }
}

// One load brings in the whole line, so no width of vector could read it sooner.
void touch_lines(share part) {
  each_line(part, [](const char* from, char*) { (void)*static_cast<const volatile char*>(from); });
}

// Prefetches go through the next few pages abreast, while the loads follow one stream.
void touch_pages_abreast(share part) {
  constexpr index window = 4 * page;
  for (index at = 0; at < part.length; at += 4 * line) {
    const char* const first = part.from + (at / window + 1) * window + at % window / 4;
    for (index i = 0; i < 4; ++i) {
      __builtin_prefetch(first + i * page);
      (void)*static_cast<const volatile char*>(part.from + at + i * line);
    }
  }
}

void copy_lines(share part) {
  each_line(part, [](const char* from, char* to) { std::memcpy(to, from, line); });
}

void copy_at_once(share part) { std::memcpy(part.to, part.from, part.length); }

#if defined(__x86_64__)
// Stores that bypass the cache do not read the line that they replace.
void stream_lines(share part) {
  each_line(part, [](const char* from, char* to) {
    for (int i = 0; i < 4; ++i) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(to) + i,
                       _mm_load_si128(reinterpret_cast<const __m128i*>(from) + i));
    }
  });
  _mm_sfence();
}

struct stream_whole_line {
  [[gnu::target("avx512f")]] void operator()(const char* from, char* to) const {
    _mm512_stream_si512(reinterpret_cast<__m512i*>(to), _mm512_load_si512(from));
  }
};

[[gnu::target("avx512f"), gnu::flatten]] void stream_whole_lines(share part) {
  each_line(part, stream_whole_line{});
  _mm_sfence();
}
#endif

struct loop {
  void (*run)(share);
  int streams = 1;
  index ahead = 0;
  bool dealt = false;  // in small shares, so that a slow core holds up no other
  double best = 0;
};

template <class T>
T* next_page(T* address) {
  return address + -reinterpret_cast<std::uintptr_t>(address) % page;
}

// The probes have two arrays of their own, so that they can run between a row's contenders.
char* probed(int number) {
  static char* const first = [] {
    static const auto owner = std::make_unique_for_overwrite<char[]>(2 * bytes + page);
    char* const start = next_page(owner.get());
#pragma omp parallel for schedule(static)
    for (index at = 0; at < bytes; at += page) start[at] = start[bytes + at] = 1;
    return start;
  }();
  return first + number * bytes;
}

// In bytes read a microsecond.
double rate_of(const loop& tried) {
  const index threads = omp_get_max_threads();
  // What is left over keeps the prefetches inside the array.
  const index each = (bytes - 4 * page) / threads / (256 * page) * (256 * page);
  const index length = tried.dealt ? 256 * page : each;
  const char* const from = probed(0);
  char* const to = probed(1);
  omp_set_schedule(tried.dealt ? omp_sched_dynamic : omp_sched_static, 1);
  const auto run = [&] {
#pragma omp parallel for schedule(runtime)
    for (index at = 0; at < each * threads; at += length)
      tried.run({from + at, to + at, length, tried.streams, tried.ahead});
  };
  return static_cast<double>(each * threads) / microseconds(run);
}

// All the loops are tried twice, and the best few again.
loop best_of(std::vector<loop> loops) {
  const auto time = [](loop& tried) { tried.best = std::max(tried.best, rate_of(tried)); };
  for (int turn = 0; turn < 2; ++turn) std::ranges::for_each(loops, time);
  std::ranges::sort(loops, std::greater{}, &loop::best);
  for (int turn = 0; turn < 9; ++turn) time(loops[turn % 3]);
  return std::ranges::max(loops, {}, &loop::best);
}

std::vector<loop> forms_of(void (*run)(share)) {
  std::vector<loop> forms;
  for (const bool dealt : {false, true}) {
    for (const int streams : {1, 4, 8}) {
      for (const index ahead : {index{0}, page / streams})
        forms.push_back({run, streams, ahead, dealt});
    }
  }
  return forms;
}

loop best_read() {
  std::vector<loop> reads = forms_of(touch_lines);
  reads.insert(reads.end(), {{touch_pages_abreast}, {touch_pages_abreast, 1, 0, true}});
  return best_of(reads);
}

loop best_copy() {
  std::vector<loop> copies;
#if defined(__x86_64__)
  copies = forms_of(__builtin_cpu_supports("avx512f") ? stream_whole_lines : stream_lines);
#endif
  copies.insert(copies.end(), {{copy_at_once}, {copy_lines}, {copy_lines, 4, page / 4}});
  return best_of(copies);
}

}  // namespace

rates measure_rates() {
  static const loop read = best_read();
  static const loop copy = best_copy();
  return {rate_of(read), 2 * rate_of(copy)};
}

}  // namespace bench

// Count, extremes, mean, variance, skewness and kurtosis, in one pass over the data.
#include <ramjet/ramjet.h>

#include <cmath>
#include <iostream>

#include "where.h"

namespace {

struct summary {
  double count;
  double least;
  double most;
  double mean;
  double m2;  // mk is the sum of (x - mean)^k
  double m3;
  double m4;
};

struct summarise_one {
  RAMJET_HOST_DEVICE summary operator()(float x) const { return {1, x, x, x, 0, 0, 0}; }
};

// Moves each part's sums to the common mean, by the binomial theorem, and adds them.
struct merge {
  RAMJET_HOST_DEVICE summary operator()(const summary& a, const summary& b) const {
    const double count = a.count + b.count;
    const double mean = a.mean + (b.mean - a.mean) * (b.count / count);
    summary both{count,
                 ramjet::minimum<>{}(a.least, b.least),
                 ramjet::maximum<>{}(a.most, b.most),
                 mean,
                 0,
                 0,
                 0};
    add(both, a);
    add(both, b);
    return both;
  }

  RAMJET_HOST_DEVICE static void add(summary& whole, const summary& part) {
    const double d = part.mean - whole.mean;
    whole.m2 += part.m2 + part.count * d * d;
    whole.m3 += part.m3 + d * (3 * part.m2 + part.count * d * d);
    whole.m4 += part.m4 + d * (4 * part.m3 + d * (6 * part.m2 + part.count * d * d));
  }
};

}  // namespace

int main() try {
  say_where();

  const ramjet::device_vector<float> samples{2, 4, 4, 4, 5, 5, 7, 9};
  // The first sample is the init, so no summary of nothing is needed.
  const summary s = ramjet::transform_reduce(samples.begin() + 1, samples.end(), summarise_one{},
                                             summarise_one{}(samples[0]), merge{});

  const double variance = s.m2 / s.count;
  std::cout << "count    " << s.count << '\n'
            << "least    " << s.least << '\n'
            << "most     " << s.most << '\n'
            << "mean     " << s.mean << '\n'
            << "variance " << variance << '\n'
            << "skewness " << s.m3 / s.count / std::pow(variance, 1.5) << '\n'
            << "kurtosis " << s.m4 / s.count / (variance * variance) << '\n';
} catch (const std::exception& error) {
  std::cerr << "summary_statistics: " << error.what() << '\n';
  return 1;
}

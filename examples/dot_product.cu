// One dot product of two long vectors, and many of short ones kept as a structure of arrays.
#include <ramjet/ramjet.h>

#include <iostream>
#include <iterator>

#include "where.h"

namespace {

using point = ramjet::tuple<float, float, float>;

struct dot {
  RAMJET_HOST_DEVICE float operator()(const point& a, const point& b) const {
    using ramjet::get;
    return get<0>(a) * get<0>(b) + get<1>(a) * get<1>(b) + get<2>(a) * get<2>(b);
  }
};

}  // namespace

int main() try {
  say_where();

  ramjet::device_vector<float> x(1000, ramjet::no_init);
  ramjet::sequence(x.begin(), x.end(), 1);
  const ramjet::device_vector<float> y(x.size(), 0.5F);
  std::cout << "x . y = " << ramjet::inner_product(x.begin(), x.end(), y.begin(), 0.0F) << '\n';

  // A zip reads the three arrays as one array of points, and each still gets coalesced loads.
  const auto points = ramjet::make_zip_iterator(x.begin(), y.begin(), x.rbegin());
  ramjet::device_vector<float> dots(4);
  ramjet::transform(points, points + 4, ramjet::make_constant_iterator(point{2, 4, 1}),
                    dots.begin(), dot{});
  std::cout << "points . (2, 4, 1) = ";
  ramjet::copy(dots.begin(), dots.end(), std::ostream_iterator<float>(std::cout, " "));
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << "dot_product: " << error.what() << '\n';
  return 1;
}

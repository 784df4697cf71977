// reduce_columns and reduce_axis.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "backends.h"
#include "reference.h"

namespace {

namespace cstd = cuda::std;

constexpr test::index items_per_case = test::simulated ? 12'000 : 400'000;

template <class T>
std::vector<T> transposed(const std::vector<T>& items, test::index start, test::index rows,
                          test::index cols) {
  return test::tabulate(rows * cols,
                        [&](test::index i) { return items[start + i % rows * cols + i / rows]; });
}

// From one column to one row, either side of a chunk, a strip and a block's width.
std::vector<std::pair<test::index, test::index>> shapes() {
  std::vector<std::pair<test::index, test::index>> all;
  for (const test::index cols : {1, 2, 3, 4, 5, 15, 16, 17, 100, 128, 131, 1025})
    all.emplace_back(items_per_case / cols + 1, cols);
  for (const test::index rows : {1, 2, 3, 9, 17}) all.emplace_back(rows, items_per_case / rows + 1);
  all.insert(all.end(), {{1, 1}, {7, 3}, {300, 260}});
  return all;
}

template <class On, class T, class Sum>
void check_column_sums(int offset) {
  const auto items = test::random_items<T>(items_per_case + 80'000, 8);
  const auto v = On::put(items);
  for (const auto& shape : shapes()) {
    const auto [rows, cols] = shape;
    INFO("rows = ", shape.first, ", cols = ", shape.second, ", offset = ", offset);
    auto expected = test::fold_rows<Sum>(transposed(items, offset, rows, cols), 0, cols, rows);
    expected.push_back(-1);
    auto out = On::put(std::vector<Sum>(cols + 1, -1));
    REQUIRE(ramjet::reduce_columns(On::policy(), v.begin() + offset, rows, cols, out.begin()) ==
            out.end() - 1);
    REQUIRE(test::mismatch(out, expected) == -1);
  }
}

// What reduce_axis should give for the items that `mapping` picks.
template <class Acc, class T, class Mapping, class Op>
std::vector<Acc> fold_axis(const std::vector<T>& items, const Mapping& mapping, int axis, Acc init,
                           Op op) {
  constexpr int rank = Mapping::extents_type::rank();
  const auto extent = [&](int r) { return static_cast<test::index>(mapping.extents().extent(r)); };
  test::index results = 1;
  for (int r = 0; r < rank; ++r) results *= r == axis ? 1 : extent(r);
  return test::tabulate(results, [&](test::index rest) {
    std::array<test::index, rank> at{};
    for (int r = rank - 1; r >= 0; --r) {
      if (r == axis) continue;
      at[r] = rest % extent(r);
      rest /= extent(r);
    }
    Acc total = init;
    for (; at[axis] < extent(axis); ++at[axis]) total = op(total, items[std::apply(mapping, at)]);
    return total;
  });
}

// Affine maps show up a wrong item, a wrong order and a misplaced init.
template <class On, class Mapping>
void check_every_axis(const Mapping& mapping) {
  const auto items = test::affine_maps(mapping.required_span_size());
  const auto v = On::put(items);
  const test::affine init{7, 9};
  for (int axis = 0; axis < int{Mapping::extents_type::rank()}; ++axis) {
    INFO("axis = ", axis);
    auto expected = fold_axis(items, mapping, axis, init, test::then{});
    expected.push_back({});
    auto out = On::put(std::vector<test::affine>(expected.size()));
    REQUIRE(ramjet::reduce_axis(On::policy(), ramjet::make_mdspan(v.begin(), mapping), axis,
                                out.begin(), init, test::then{}) == out.end() - 1);
    REQUIRE(test::mismatch(out, expected) == -1);
  }
}

using four = cstd::dextents<int, 4>;

struct reversing_accessor : cstd::default_accessor<const float> {
  RAMJET_HOST_DEVICE static const float& access(const float* last, std::size_t i) {
    return *(last - i);
  }
};

using placed = ramjet::tuple<float, int>;

struct first_greatest {
  RAMJET_HOST_DEVICE placed operator()(const placed& a, const placed& b) const {
    return ramjet::get<0>(b) > ramjet::get<0>(a) ? b : a;
  }
};

struct square_root {
  RAMJET_HOST_DEVICE float operator()(float x) const { return sqrtf(x); }
};

}  // namespace

TEST_EVERY_POLICY("reduce_columns sums matrices of every shape") {
  check_column_sums<On, float, float>(0);
  check_column_sums<On, float, float>(1);
  check_column_sums<On, std::uint8_t, int>(3);
}

TEST_EVERY_POLICY("reduce_columns gives an operator only real neighbours, in order") {
  auto strays = On::put(std::vector{0});
  const test::join_after_start join{{ramjet::raw_pointer_cast(strays.data())}};
  for (const auto& shape : shapes()) {
    const auto rows = static_cast<int>(shape.first);
    const auto cols = static_cast<int>(shape.second);
    INFO("rows = ", rows, ", cols = ", cols);
    const auto v = On::put(transposed(test::unit_intervals(rows * cols), 0, cols, rows));
    auto out = On::put(std::vector<test::interval>(cols));
    ramjet::reduce_columns(On::policy(), v.begin(), rows, cols, out.begin(),
                           test::join_after_start::start, join);
    REQUIRE(test::mismatch(out, test::tabulate(cols, [&](test::index col) {
                             const auto begin = static_cast<int>(col) * rows;
                             return test::interval{begin, begin + rows};
                           })) == -1);
  }
  CHECK(strays[0] == 0);
}

TEST_EVERY_POLICY("equal columns give equal sums, at any address") {
  const auto column = test::random_floats(3001);
  for (const int cols : {3, 37}) {
    std::vector<float> expected;
    for (int offset = 0; offset < 4; ++offset) {
      const auto v = On::put(test::tabulate(3001 * cols + offset, [&](test::index i) {
        return column[std::max<test::index>(i - offset, 0) / cols];
      }));
      auto out = On::put(std::vector<float>(cols));
      ramjet::reduce_columns(On::policy(), v.begin() + offset, 3001, cols, out.begin());
      if (offset == 0) expected.assign(cols, out[0]);
      CHECK(test::mismatch(out, expected) == -1);
    }
  }
}

TEST_EVERY_POLICY("reduce_columns with no rows, no columns or a bad shape") {
  const auto none = On::put(std::vector<float>{});
  auto out = On::put(std::vector{1.0F, 2.0F, 3.0F});
  CHECK(ramjet::reduce_columns(none.begin(), 5, 0, out.begin()) == out.begin());
  ramjet::reduce_columns(On::policy(), none.begin(), 0, 2, out.begin());
  CHECK_THROWS_WITH_AS(ramjet::reduce_columns(On::policy(), none.begin(), 1, -3, out.begin()),
                       doctest::Contains("ramjet::reduce_columns: `rows`"), std::invalid_argument);
  CHECK(test::fetch(out) == std::vector{0.0F, 0.0F, 3.0F});
}

TEST_EVERY_POLICY("reduce_axis takes any axis of a row-major, column-major or padded array") {
  for (const four& shape : {four(3, 5, 7, 4), four(2, 1, 600, 3), four(70, 2, 1, 33),
                            four(1, 1, 1, 1), four(3, 0, 2, 2)}) {
    INFO(shape.extent(0), " x ", shape.extent(1), " x ", shape.extent(2), " x ", shape.extent(3));
    check_every_axis<On>(cstd::layout_right::mapping<four>(shape));
    check_every_axis<On>(cstd::layout_left::mapping<four>(shape));
  }
  // Axes in any order in memory, with or without gaps.
  std::minstd_rand random(1);
  for (int round = 0; round < 12; ++round) {
    INFO("round = ", round);
    std::array order{0, 1, 2, 3};
    std::shuffle(order.begin(), order.end(), random);
    cstd::array<int, 4> extents{};
    cstd::array<int, 4> strides{};
    int stride = round % 4 == 3 ? 2 : 1;
    for (const int axis : order) {
      extents[axis] = static_cast<int>(1 + random() % 9);
      strides[axis] = stride;
      stride = stride * extents[axis] + (random() % 2 == 0 ? 0 : 3);
    }
    check_every_axis<On>(cstd::layout_stride::mapping<four>(four(extents), strides));
  }
}

TEST_EVERY_POLICY("reduce_axis sums long padded rows and their columns") {
  using two = cstd::dextents<std::size_t, 2>;
  const cstd::layout_stride::mapping<two> padded(two(3, 20'001), cstd::array<int, 2>{20'032, 1});
  const auto items = test::random_items<float>(3 * 20'032, 8);
  const auto v = On::put(items);
  const cstd::mdspan view(ramjet::raw_pointer_cast(v.data()), padded);
  for (const int axis : {0, 1}) {
    auto out = On::put(std::vector<float>(view.extent(1 - axis)));
    ramjet::reduce_axis(On::policy(), view, axis, out.begin());
    CHECK(test::mismatch(out, fold_axis(items, padded, axis, 0.0F, std::plus<>{})) == -1);
  }
}

TEST_EVERY_POLICY("reduce_axis sums batches of small or narrow matrices, with gaps or none") {
  using three = cstd::dextents<int, 3>;
  const auto items = test::random_items<float>(40'000, 8);
  const auto v = On::put(items);
  for (const auto& shape :
       {std::pair{2, 3}, {3, 5000}, {32, 2}, {30, 1}, {1000, 3}, {2051, 3}, {4099, 1}}) {
    const auto [rows, cols] = shape;
    for (const int gap : {0, 2}) {
      INFO("rows = ", shape.first, ", cols = ", shape.second, ", gap = ", gap);
      const int step = rows * cols + gap;
      const cstd::layout_stride::mapping<three> batch(three(40'000 / step, rows, cols),
                                                      cstd::array{step, cols, 1});
      auto out = On::put(std::vector<float>(40'000 / step * cols));
      ramjet::reduce_axis(On::policy(), ramjet::make_mdspan(v.begin(), batch), 1, out.begin());
      CHECK(test::mismatch(out, fold_axis(items, batch, 1, 0.0F, std::plus<>{})) == -1);
    }
  }
}

TEST_EVERY_POLICY("reduce_axis takes fancy iterators and other accessors, and checks the axis") {
  const auto v = On::put(std::vector{1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F});
  auto out = On::put(std::vector(3, 0.0F));
  const auto squares =
      ramjet::make_mdspan(ramjet::make_transform_iterator(v.begin(), test::square{}), 2, 3);
  ramjet::reduce_axis(squares, 0, out.begin());
  for (const int axis : {-1, 2}) {
    CHECK_THROWS_WITH_AS(ramjet::reduce_axis(squares, axis, out.begin()),
                         doctest::Contains("no such `axis`"), std::invalid_argument);
  }
  CHECK(test::fetch(out) == std::vector{17.0F, 29.0F, 45.0F});

  const cstd::mdspan<const float, cstd::extents<int, 4>, cstd::layout_right, reversing_accessor>
      last_four(ramjet::raw_pointer_cast(v.data()) + 5);
  ramjet::reduce_axis(On::policy(), last_four, 0, out.begin());
  CHECK(test::fetch(out) == std::vector{18.0F, 29.0F, 45.0F});
}

TEST_EVERY_POLICY("the argmax or the norm of each row or column is one call") {
  constexpr int side = 130;
  const auto items = test::random_items<float>(side * side, 40);
  const auto v = On::put(items);
  const auto numbered = ramjet::make_zip_iterator(v.begin(), ramjet::counting_iterator<int>(0));
  const auto squares = ramjet::make_transform_iterator(v.begin(), test::square{});
  for (const int axis : {0, 1}) {
    auto places = On::put(std::vector(side, -1));
    ramjet::reduce_axis(On::policy(), ramjet::make_mdspan(numbered, side, side), axis,
                        ramjet::make_zip_iterator(ramjet::make_discard_iterator(), places.begin()),
                        placed{-1, -1}, first_greatest{});
    auto norms = On::put(std::vector(side, -1.0F));
    ramjet::reduce_axis(On::policy(), ramjet::make_mdspan(squares, side, side), axis,
                        ramjet::make_transform_output_iterator(norms.begin(), square_root{}));

    const auto lines = axis == 1 ? items : transposed(items, 0, side, side);
    const auto place = [&](test::index line) {
      const auto first = lines.begin() + line * side;
      const auto k = std::max_element(first, first + side) - first;
      return static_cast<int>(axis == 1 ? line * side + k : k * side + line);
    };
    const auto norm = [&](test::index line) {
      const auto first = lines.begin() + line * side;
      return std::sqrt(std::inner_product(first, first + side, first, 0.0F));
    };
    CHECK(test::mismatch(places, test::tabulate(side, place)) == -1);
    CHECK(test::mismatch(norms, test::tabulate(side, norm)) == -1);
  }
}

TEST_EVERY_POLICY("reduce_columns takes 64-bit sizes" * doctest::skip(test::simulated)) {
  for (const auto& [rows, cols] : {std::pair{129LL, (1LL << 24) + 1}, {(1LL << 31) + 1, 1}}) {
    auto out = On::put(std::vector<std::int64_t>(cols));
    ramjet::reduce_columns(On::policy(), ramjet::constant_iterator<int>(1), rows, cols,
                           out.begin());
    CHECK(test::mismatch(out, std::vector<std::int64_t>(cols, rows)) == -1);
  }
}

#include <iterator>
#include <list>
#include <sstream>

#include "backends.h"
#include "samples.h"

using ramjet::device_vector;
using ramjet::host_vector;

TEST_CASE_TEMPLATE("a vector follows std::vector through random edits", Vector, host_vector<int>,
                   device_vector<int>) {
  std::minstd_rand random(3);
  const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  Vector v;
  std::vector<int> model;
  for (int step = 0; step < 400; ++step) {
    const int choice = below(13);
    const int at = below(model.size() + 1);
    const int span = below(model.size() - at + 1);
    const int n = below(40);
    const auto source = test::random_items<int>(n, 1000, step + 1);
    const auto edit = [&](auto& target) -> std::ptrdiff_t {
      const auto position = target.begin() + at;
      const auto index_of = [&](auto it) { return it - target.begin(); };
      switch (choice) {
        case 0:
          return index_of(target.insert(position, step));
        case 1:
          return index_of(target.insert(position, n, step));
        case 2:
          return index_of(target.insert(position, source.begin(), source.end()));
        case 3:
          return index_of(target.insert(position, {step, n}));
        case 4:
          return index_of(target.erase(position, position + span));
        case 5:
          return target.emplace_back(step);
        case 6:
          target.resize(n);
          break;
        case 7:
          target.resize(at + n, step);
          break;
        case 8:
          target.assign(n, step);
          break;
        case 9:
          target.assign(source.begin(), source.end());
          break;
        case 10:
          target.reserve(3 * n);
          break;
        case 11:
          target.shrink_to_fit();
          break;
        default:
          if (target.empty()) break;
          target.push_back(target.front());  // an item of its own, though it may have to move
          target.erase(target.begin());
          target.pop_back();
      }
      return 0;
    };
    INFO("step = ", step, ", choice = ", choice);
    REQUIRE(edit(v) == edit(model));
    REQUIRE(test::mismatch(v, model) == -1);
    REQUIRE(v.capacity() >= v.size());
  }
}

TEST_CASE_TEMPLATE("a vector constructs, copies, moves and compares", Vector, host_vector<int>,
                   device_vector<int>) {
  CHECK(Vector(3) == std::vector{0, 0, 0});
  CHECK(Vector(2, 7) == std::vector{7, 7});
  CHECK(Vector(5, ramjet::no_init).size() == 5);
  CHECK(Vector(ramjet::counting_iterator<int>(4), ramjet::counting_iterator<int>(6)) ==
        std::vector{4, 5});

  const std::list<short> linked{1, 2};
  CHECK(Vector(linked.begin(), linked.end()) == std::vector{1, 2});
  std::istringstream text("3 4");
  CHECK(Vector(std::istream_iterator<int>(text), std::istream_iterator<int>()) ==
        std::vector{3, 4});

  Vector a{1, 2, 3};
  Vector b = a;
  b[0] = 9;
  CHECK((a != b && a < b && b >= a && Vector{1, 2} < a && std::vector{1, 2, 3} == a));
  const auto* const storage = ramjet::raw_pointer_cast(b.data());
  Vector moved = std::move(b);
  a = std::move(moved);
  CHECK(ramjet::raw_pointer_cast(a.data()) == storage);
  Vector c;
  c = {4, 5};
  swap(a, c);
  CHECK((a.front() == 4 && a.back() == 5 && c.at(0) == 9));
  a = c;
  CHECK(a == c);
  CHECK(a.cbegin() == a.begin());
  CHECK(a.cend() - a.begin() == 3);
  CHECK_THROWS_AS(a.at(3), std::out_of_range);
  CHECK_THROWS_AS(a.resize(SIZE_MAX), std::length_error);
}

namespace {

// The library has helpers of these names.
template <class T>
int raw(T& /*any*/) {
  return 1;
}

template <class T>
int length(const char* /*name*/, T /*first*/, T /*last*/) {
  return 2;
}

}  // namespace

TEST_CASE("a user's functions do not collide with the library's helpers") {
  const device_vector<int> d(1);
  const host_vector<int> h(1);
  CHECK(raw(d) + length("", d.begin(), d.end()) + length("", h.begin(), h.end()) == 5);
}

TEST_CASE("vectors convert to each other") {
  const std::vector<int> plain{1, 2, 3};
  const device_vector<int> ints = plain;
  const host_vector<int> back = ints;
  CHECK(back == plain);

  device_vector<double> doubles = ints;
  CHECK(host_vector<float>(doubles) == std::vector{1.0F, 2.0F, 3.0F});
  doubles = host_vector<int>{8, 9};
  CHECK(static_cast<std::vector<double>>(doubles) == std::vector{8.0, 9.0});

  const device_vector<bool> flags = std::vector{true, false};
  CHECK(test::fetch(flags) == std::vector{true, false});
}

TEST_CASE("copy with no policy goes between host and device") {
  const std::vector<int> plain{1, 2, 3};
  device_vector<int> d(3);
  CHECK(ramjet::copy(plain.begin(), plain.end(), d.rbegin()) == d.rend());

  std::ostringstream text;
  ramjet::copy(d.begin(), d.end(), std::ostream_iterator<int>(text, " "));
  text << d[1];
  CHECK(text.str() == "3 2 1 2");

  std::vector<long> squares;
  const auto squared = ramjet::make_transform_iterator(d.begin(), test::square{});
  ramjet::copy_n(squared, 2, std::back_inserter(squares));
  CHECK(squares == std::vector<long>{9, 4});

  int raw[3] = {};
  ramjet::copy(d.begin(), d.end(), raw);
  CHECK(raw[2] == 1);
}

TEST_CASE("a device_reference acts as a reference") {
  device_vector<int> v{10, 20};
  v[0] += 5;
  v[0] *= 2;
  CHECK(v[0]++ == 30);
  CHECK(--v[1] == 19);
  swap(v[0], v[1]);
  CHECK(v == std::vector{19, 31});
  v[0] = v[1];
  CHECK(v[0] == v[1]);

  const ramjet::device_ptr<int> second = &v[1];
  CHECK(second == v.data() + 1);
  CHECK(ramjet::device_pointer_cast(second.get()) == second);
  CHECK((second && !ramjet::device_ptr<int>() && ramjet::device_ptr<int>() == nullptr));
}

TEST_CASE("with no policy, the iterators choose the back end") {
  device_vector<float> d(6);
  ramjet::sequence(d.begin(), d.end());
  ramjet::transform(d.begin(), d.end(), d.begin(), test::square{});
  device_vector<float> sums(2);
  ramjet::reduce_rows(d.begin(), 2, 3, sums.begin());
  CHECK(sums == std::vector{5.0F, 50.0F});
  ramjet::reduce_into(d.begin(), d.end(), sums.begin());
  ramjet::fill(d.begin(), d.end(), 2);
  CHECK(ramjet::inner_product(sums.begin(), sums.end(), d.begin(), 0) == 210.0F);
  CHECK(ramjet::reduce(ramjet::counting_iterator<int>(0), ramjet::counting_iterator<int>(5)) == 10);

  // Host iterators run in order on this thread, so a functor may keep state.
  std::vector<int> seen;
  const int items[] = {3, 1, 2};
  const auto record = [&](int x) { return seen.emplace_back(x); };
  CHECK(ramjet::transform_reduce(items, items + 3, record, 0, std::plus<>{}) == 6);
  CHECK(seen == std::vector{3, 1, 2});
}

#if defined(RAMJET_HAS_KERNELS)
TEST_CASE("running out of memory leaves a vector as it was") {
  device_vector<int> v{1, 2, 3};
  constexpr std::size_t too_many = std::size_t{1} << 45;
  CHECK(ramjet::reduce(v.begin(), v.end()) == 6);
  CHECK(ramjet::cached_scratch_bytes() > 0);
  CHECK_THROWS_AS(v.resize(too_many), std::bad_alloc);
  CHECK(ramjet::cached_scratch_bytes() == 0);
  CHECK_THROWS_AS(v.reserve(too_many), std::bad_alloc);
  CHECK_THROWS_AS(v.assign(too_many, 0), std::bad_alloc);
  CHECK_THROWS_AS(v.insert(v.begin(), too_many, 0), std::bad_alloc);
  CHECK(v == std::vector{1, 2, 3});
  CHECK(ramjet::reduce(v.begin(), v.end()) == 6);
}

TEST_CASE("a pointer to the wrong memory is refused by name") {
  device_vector<int> d{1, 2, 3, 4};
  int* const raw = ramjet::raw_pointer_cast(d.data());
  CHECK(ramjet::reduce(ramjet::device, raw, raw + 4) == 10);
  CHECK(ramjet::reduce(ramjet::device, std::reverse_iterator(raw + 4),
                       std::reverse_iterator(raw)) == 10);

  const auto names_first = doctest::Contains("ramjet::reduce: `first` is in device memory");
  CHECK_THROWS_WITH_AS(ramjet::reduce(raw, raw + 4), names_first, std::invalid_argument);
  CHECK_THROWS_WITH_AS(ramjet::reduce(ramjet::host, raw, raw + 4), names_first,
                       std::invalid_argument);
  CHECK_THROWS_WITH_AS(ramjet::reduce(ramjet::seq, d.begin(), d.end()), names_first,
                       std::invalid_argument);

  int on_stack[2] = {};
  int reaches_host = 0;
  cudaDeviceGetAttribute(&reaches_host, cudaDevAttrPageableMemoryAccess, 0);
  if (reaches_host == 0) {
    CHECK_THROWS_WITH_AS(ramjet::reduce_rows(ramjet::device, raw, 2, 2, on_stack),
                         "ramjet::reduce_rows: `out` is in memory that this GPU cannot reach",
                         std::invalid_argument);
  } else {
    ramjet::reduce_rows(ramjet::device, raw, 2, 2, on_stack);
    CHECK(on_stack[1] == 7);
  }
}
#endif

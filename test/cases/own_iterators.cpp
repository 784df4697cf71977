// Iterators that users make from ours, and the traits of all.
#include "backends.h"
#include "samples.h"

namespace {

using ramjet::placeholders::_1;

// Each item of the base, `times` over.
template <class Base>
class repeated : public ramjet::iterator_adaptor<repeated<Base>, Base> {
  using super_t = ramjet::iterator_adaptor<repeated<Base>, Base>;
  friend class ramjet::iterator_core_access;

  RAMJET_HOST_DEVICE typename super_t::reference dereference() const {
    return *(first_ + (this->base() - first_) / times_);
  }

  Base first_;
  int times_;

 public:
  RAMJET_HOST_DEVICE repeated(const Base& first, int times)
      : super_t(first), first_(first), times_(times) {}
};

class odd_numbers : public ramjet::iterator_facade<odd_numbers, int, ramjet::any_system_tag,
                                                   ramjet::random_access_traversal_tag, int> {
  friend class ramjet::iterator_core_access;

  RAMJET_HOST_DEVICE int dereference() const { return number_; }
  RAMJET_HOST_DEVICE void increment() { number_ += 2; }
  RAMJET_HOST_DEVICE void decrement() { number_ -= 2; }
  RAMJET_HOST_DEVICE void advance(std::ptrdiff_t n) { number_ += 2 * static_cast<int>(n); }
  RAMJET_HOST_DEVICE bool equal(const odd_numbers& other) const { return number_ == other.number_; }
  RAMJET_HOST_DEVICE std::ptrdiff_t distance_to(const odd_numbers& other) const {
    return (other.number_ - number_) / 2;
  }

  int number_ = 1;
};

struct store_backwards {
  int* last;

  RAMJET_HOST_DEVICE void operator()(std::ptrdiff_t i, int item) const { *(last - i) = item; }
};

template <class It, class System>
constexpr bool has_system = std::same_as<typename ramjet::iterator_system<It>::type, System>;

static_assert(has_system<int*, ramjet::host_system_tag>);
static_assert(has_system<odd_numbers, ramjet::any_system_tag>);
static_assert(has_system<repeated<ramjet::device_ptr<int>>, ramjet::device_system_tag>);
static_assert(has_system<ramjet::counting_iterator<int, ramjet::device_system_tag>,
                         ramjet::device_system_tag>);
static_assert(
    std::same_as<
        ramjet::iterator_value_t<ramjet::transform_iterator<test::square, odd_numbers, double>>,
        double>);

}  // namespace

TEST_EVERY_POLICY("iterators made with iterator_adaptor and iterator_facade") {
  const auto v = On::put(std::vector{1, 2, 3, 0, 0, 0});
  auto out = On::put(std::vector(6, 0));
  const repeated twice(v.begin(), 2);
  ramjet::transform(twice, twice + 6, odd_numbers{}, out.begin(), ramjet::multiplies<>{});
  CHECK(test::fetch(out) == std::vector{1, 3, 10, 14, 27, 33});

  odd_numbers odd;
  CHECK(ramjet::reduce(On::policy(), odd, odd + 1000) == 1'000'000);
  ramjet::advance(odd, 3);
  CHECK(*odd++ == 7);
  CHECK(*ramjet::prev(odd) == 7);
  CHECK(ramjet::distance(odd_numbers{}, ramjet::next(odd)) == 5);
  CHECK((odd_numbers{} < odd && odd_numbers{} + 4 == odd && odd[-1] == 7));
}

TEST_EVERY_POLICY("strided and offset iterators") {
  auto v = On::put(std::vector{0, 1, 2, 3, 4, 5, 6});
  const auto thirds = ramjet::make_strided_iterator(v.begin(), 3);
  CHECK(ramjet::reduce(On::policy(), thirds, thirds + 3) == 9);
  CHECK(ramjet::make_strided_iterator<3>(v.begin() + 6) - (thirds + 1) == 1);
  ramjet::fill_n(On::policy(), ramjet::make_strided_iterator(v.end() - 1, -2) + 1, 2, 9);
  CHECK(test::fetch(v) == std::vector{0, 1, 9, 3, 9, 5, 6});

  CHECK(ramjet::reduce(On::policy(), ramjet::offset_iterator(v.begin(), 2),
                       ramjet::offset_iterator(v.begin(), 5)) == 21);
  auto offset = On::put(std::vector{0});
  const ramjet::offset_iterator later(v.begin(), offset.begin());
  ramjet::fill_n(On::policy(), offset.begin(), 1, 5);
  CHECK(ramjet::reduce(On::policy(), later, later + 2) == 11);
}

TEST_EVERY_POLICY("iterators that transform both ways, or hand results to a functor") {
  auto v = On::put(std::vector{1, 2, 3});
  const auto tens = ramjet::make_transform_input_output_iterator(v.begin(), _1 * 10, _1 / 10);
  ramjet::inclusive_scan(On::policy(), tens, tens + 3, tens);
  CHECK(test::fetch(v) == std::vector{1, 3, 6});

  auto out = On::put(std::vector(4, 0));
  const store_backwards store{ramjet::raw_pointer_cast(out.data()) + 3};
  ramjet::copy(On::policy(), tens, tens + 3, ramjet::make_tabulate_output_iterator(store) + 1);
  CHECK(test::fetch(out) == std::vector{60, 30, 10, 0});
}

TEST_EVERY_POLICY("reductions and scans take whole ranges") {
  const auto v = On::put(std::vector{1, 2, 3});
  auto out = On::put(std::vector(3, 0));
  CHECK(ramjet::reduce(On::policy(), v) == 6);
  CHECK(ramjet::reduce(v, 10) == 16);
  CHECK(ramjet::inclusive_scan(On::policy(), v, out.begin()) == out.end());
  CHECK(ramjet::inner_product(v, out.begin(), 0) == 25);
}

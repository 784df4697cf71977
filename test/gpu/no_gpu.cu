// CTest hides any GPU from this program, so it runs on every machine.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include <ramjet/mr/device_memory_resource.h>
#include <ramjet/ramjet.h>
#include <ramjet/system/cuda/error.h>

TEST_CASE("with no GPU, a call says whether the GPU or the driver is missing") {
  int driver = 0;
  REQUIRE(cudaDriverGetVersion(&driver) == cudaSuccess);
  const doctest::Contains cause(driver == 0 ? "no NVIDIA driver is installed"
                                            : "no CUDA-capable device");
  const ramjet::counting_iterator<int> numbers(0);
  CHECK_THROWS_WITH_AS(ramjet::device_vector<int>(5), cause, ramjet::system_error);
  CHECK_THROWS_WITH_AS(ramjet::reduce(numbers, numbers + 5), cause, ramjet::system_error);
  ramjet::error_code code;
  try {
    ramjet::device_free(ramjet::device_memory_resource().allocate(1));
  } catch (const ramjet::system_error& error) {
    code = error.code();
  }
  CHECK(code ==
        (driver == 0 ? ramjet::cuda::errc::insufficient_driver : ramjet::cuda::errc::no_device));

  const int items[] = {1, 2, 3};
  CHECK(ramjet::reduce(ramjet::host, items, items + 3) == 6);
}

#pragma once

#include <ramjet/mr/fancy_pointer_resource.h>

namespace ramjet::mr {

/// Stands for any resource that has these pointers.
template <class Pointer = void*>
class polymorphic_adaptor_resource final
    : public fancy_pointer_resource<memory_resource<Pointer>, Pointer> {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): as in Thrust
  polymorphic_adaptor_resource(memory_resource<Pointer>* upstream)
      : polymorphic_adaptor_resource::fancy_pointer_resource(upstream) {}

  [[nodiscard]] bool do_is_equal(const memory_resource<Pointer>& other) const noexcept override {
    return this == &other || this->upstream().is_equal(other);
  }
};

}  // namespace ramjet::mr

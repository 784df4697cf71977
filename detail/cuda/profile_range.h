// Naming a call in a profiler's timeline. With no profiler attached, it costs two tests of a
// pointer.
#pragma once

#include <nvtx3/nvToolsExt.h>

namespace ramjet::detail::cuda {

// An NVTX range in the domain "ramjet", for as long as it lives.
class profile_range {
 public:
  explicit profile_range(const char* algorithm) {
    nvtxEventAttributes_t event{};
    event.version = NVTX_VERSION;
    event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    event.messageType = NVTX_MESSAGE_TYPE_ASCII;
    event.message.ascii = algorithm;
    nvtxDomainRangePushEx(domain(), &event);
  }

  profile_range(const profile_range&) = delete;
  profile_range& operator=(const profile_range&) = delete;
  ~profile_range() { nvtxDomainRangePop(domain()); }

 private:
  static nvtxDomainHandle_t domain() {
    static auto* const ours = nvtxDomainCreateA("ramjet");
    return ours;
  }
};

}  // namespace ramjet::detail::cuda

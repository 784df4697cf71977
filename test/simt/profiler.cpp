#include "profiler.h"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <utility>

namespace {

thread_local std::string ranges;

nvtxDomainHandle_t create_domain(const char* name) {
  return reinterpret_cast<nvtxDomainHandle_t>(const_cast<char*>(name));
}

int push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  ranges += reinterpret_cast<const char*>(domain) + (':' + std::string(event->message.ascii)) + '(';
  return 0;
}

int pop(nvtxDomainHandle_t /*domain*/) {
  ranges += ')';
  return 0;
}

int attach(NvtxGetExportTableFunc_t export_table) {
  const auto* callbacks =
      static_cast<const NvtxExportTableCallbacks*>(export_table(NVTX_ETID_CALLBACKS));
  NvtxFunctionTable table = nullptr;
  unsigned size = 0;
  callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &table, &size);
  *table[NVTX_CBID_CORE2_DomainCreateA] = reinterpret_cast<NvtxFunctionPointer>(create_domain);
  *table[NVTX_CBID_CORE2_DomainRangePushEx] = reinterpret_cast<NvtxFunctionPointer>(push);
  *table[NVTX_CBID_CORE2_DomainRangePop] = reinterpret_cast<NvtxFunctionPointer>(pop);
  return 1;
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): NVTX looks for this name
NvtxInitializeInjectionNvtxFunc_t InitializeInjectionNvtx2_fnptr = attach;

std::string simt::take_ranges() { return std::exchange(ranges, {}); }

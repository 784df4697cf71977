#pragma once

#include <ramjet/detail/cuda/runtime.h>

namespace ramjet::cuda::errc {

/// Thrust's names for values of cudaError_t. Each compares with a system_error's code().
// NOLINTNEXTLINE(performance-enum-size): it holds any cudaError_t
enum errc_t : int {
  assert_triggered = cudaErrorAssert,
  attempted_operation_not_permitted = cudaErrorNotPermitted,
  attempted_operation_not_supported = cudaErrorNotSupported,
  cuda_runtime_unloading = cudaErrorCudartUnloading,
  device_already_in_use = cudaErrorDeviceAlreadyInUse,
  devices_unavailable = cudaErrorDevicesUnavailable,
  duplicate_surface_name = cudaErrorDuplicateSurfaceName,
  duplicate_texture_name = cudaErrorDuplicateTextureName,
  duplicate_variable_name = cudaErrorDuplicateVariableName,
  ecc_uncorrectable = cudaErrorECCUncorrectable,
  host_memory_already_registered = cudaErrorHostMemoryAlreadyRegistered,
  host_memory_not_registered = cudaErrorHostMemoryNotRegistered,
  incompatible_driver_context = cudaErrorIncompatibleDriverContext,
  initialization_error = cudaErrorInitializationError,
  insufficient_driver = cudaErrorInsufficientDriver,
  invalid_channel_descriptor = cudaErrorInvalidChannelDescriptor,
  invalid_configuration = cudaErrorInvalidConfiguration,
  invalid_device = cudaErrorInvalidDevice,
  invalid_device_function = cudaErrorInvalidDeviceFunction,
  invalid_filter_setting = cudaErrorInvalidFilterSetting,
  invalid_kernel_image = cudaErrorInvalidKernelImage,
  invalid_memcpy_direction = cudaErrorInvalidMemcpyDirection,
  invalid_norm_setting = cudaErrorInvalidNormSetting,
  invalid_pitch_value = cudaErrorInvalidPitchValue,
  invalid_resource_handle = cudaErrorInvalidResourceHandle,
  invalid_symbol = cudaErrorInvalidSymbol,
  invalid_texture = cudaErrorInvalidTexture,
  invalid_texture_binding = cudaErrorInvalidTextureBinding,
  invalid_value = cudaErrorInvalidValue,
  launch_failure = cudaErrorLaunchFailure,
  launch_file_scoped_surface_used = cudaErrorLaunchFileScopedSurf,
  launch_file_scoped_texture_used = cudaErrorLaunchFileScopedTex,
  launch_max_depth_exceeded = cudaErrorLaunchMaxDepthExceeded,
  launch_out_of_resources = cudaErrorLaunchOutOfResources,
  launch_timeout = cudaErrorLaunchTimeout,
  map_buffer_object_failed = cudaErrorMapBufferObjectFailed,
  memory_allocation = cudaErrorMemoryAllocation,
  missing_configuration = cudaErrorMissingConfiguration,
  no_device = cudaErrorNoDevice,
  no_kernel_image_for_device = cudaErrorNoKernelImageForDevice,
  not_ready = cudaErrorNotReady,
  operating_system_error = cudaErrorOperatingSystem,
  peer_access_already_enabled = cudaErrorPeerAccessAlreadyEnabled,
  peer_access_not_enabled = cudaErrorPeerAccessNotEnabled,
  peer_access_unsupported = cudaErrorPeerAccessUnsupported,
  profiler_disabled = cudaErrorProfilerDisabled,
  set_on_active_process_error = cudaErrorSetOnActiveProcess,
  shared_object_init_failed = cudaErrorSharedObjectInitFailed,
  shared_object_symbol_not_found = cudaErrorSharedObjectSymbolNotFound,
  startup_failure = cudaErrorStartupFailure,
  success = cudaSuccess,
  sync_depth_exceeded = cudaErrorSyncDepthExceeded,
  too_many_peers = cudaErrorTooManyPeers,
  unknown = cudaErrorUnknown,
  unmap_buffer_object_failed = cudaErrorUnmapBufferObjectFailed,
  unsupported_limit = cudaErrorUnsupportedLimit,
};

inline std::error_code make_error_code(errc_t status) {
  return {status, detail::cuda::cuda_category()};
}

inline std::error_condition make_error_condition(errc_t status) {
  return {status, detail::cuda::cuda_category()};
}

}  // namespace ramjet::cuda::errc

template <>
struct std::is_error_code_enum<ramjet::cuda::errc::errc_t> : std::true_type {};

namespace ramjet {

namespace system {

using cuda::errc::make_error_code;
using cuda::errc::make_error_condition;

/// The category of a cudaError_t.
using detail::cuda::cuda_category;

}  // namespace system

using system::cuda_category;
using system::make_error_code;
using system::make_error_condition;

}  // namespace ramjet

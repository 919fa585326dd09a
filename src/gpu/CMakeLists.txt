add_library(sunfit_gpu STATIC
  vulkan/commands.cpp
  vulkan/debug_names.cpp
  vulkan/device.cpp
  vulkan/functions.cpp
  vulkan/memory.cpp
  vulkan/passes.cpp
  vulkan/pipelines.cpp
  vulkan/resources.cpp
  vulkan/transients.cpp)
sunfit_configure_library_part(sunfit_gpu)

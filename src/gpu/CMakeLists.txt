add_library(sunfit_gpu STATIC
  vulkan/commands.cpp
  vulkan/device.cpp
  vulkan/functions.cpp
  vulkan/memory.cpp
  vulkan/passes.cpp
  vulkan/pipelines.cpp
  vulkan/resources.cpp
  vulkan/transients.cpp)
sunfit_configure_target(sunfit_gpu)
target_include_directories(sunfit_gpu PUBLIC ${sunfit_SOURCE_DIR}/include)
target_link_libraries(sunfit_gpu PUBLIC Vulkan::Headers)

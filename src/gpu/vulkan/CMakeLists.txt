target_sources(sunfit_gpu PRIVATE
  commands.cpp debug_names.cpp device.cpp functions.cpp memory.cpp passes.cpp pipelines.cpp resources.cpp transients.cpp)
target_link_libraries(sunfit_gpu PUBLIC sunfit::vulkan_headers)

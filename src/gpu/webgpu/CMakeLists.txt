target_sources(sunfit_gpu PRIVATE
  bind_groups.cpp commands.cpp device.cpp mipmaps.cpp passes.cpp pipelines.cpp resources.cpp transients.cpp)
target_link_options(sunfit_gpu PUBLIC -sUSE_WEBGPU)

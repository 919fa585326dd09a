target_sources(sunfit_gpu PRIVATE commands.cpp device.cpp draws.cpp kernels.cpp programs.cpp resources.cpp)
target_link_options(sunfit_gpu INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

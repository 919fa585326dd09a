add_library(sunfit_headless STATIC headless.cpp)
sunfit_configure_target(sunfit_headless)
target_link_libraries(sunfit_headless PUBLIC sunfit_gpu Vulkan::Vulkan)

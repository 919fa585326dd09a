add_library(sunfit_scene STATIC pose.cpp view.cpp)
sunfit_configure_target(sunfit_scene)
target_link_libraries(sunfit_scene PUBLIC glm::glm fmt::fmt)

find_package(embree 3 REQUIRED)
find_package(Threads REQUIRED)

add_library(sunfit_reference STATIC alpha.cpp geometry.cpp point_tracer.cpp ray_caster.cpp ray_tracer.cpp truth.cpp)
sunfit_configure_target(sunfit_reference)
target_link_libraries(sunfit_reference PUBLIC sunfit_scene PRIVATE embree Threads::Threads)

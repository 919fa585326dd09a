add_library(sunfit_builtin STATIC
  builtin.cpp city.cpp city_building.cpp demo.cpp facade.cpp model.cpp moving.cpp night.cpp plants.cpp props.cpp
  shapes.cpp surfaces.cpp terrain.cpp village.cpp)
sunfit_configure_target(sunfit_builtin)
target_link_libraries(sunfit_builtin PUBLIC sunfit_scene)

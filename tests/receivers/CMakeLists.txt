sunfit_add_test(receivers_test
  SOURCES bake_test.cpp fog_test.cpp see_through_test.cpp two_suns_test.cpp
  LIBRARIES sunfit_builtin sunfit_reference sunfit_renderer)

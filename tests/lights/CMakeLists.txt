sunfit_add_test(lights_test
  SOURCES atlas_test.cpp picture_test.cpp rig.cpp shadows_test.cpp
  LIBRARIES sunfit_builtin sunfit_reference sunfit_renderer)
sunfit_embed_shaders(lights_test HEADER light_test_shaders.h NAMESPACE sunfit::test SHADERS kProbeLights=probe.comp)

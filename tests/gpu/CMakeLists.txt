sunfit_add_test(gpu_test
  SOURCES passes_test.cpp resources_test.cpp
  LIBRARIES sunfit_headless)
sunfit_embed_shaders(gpu_test HEADER test_shaders.h NAMESPACE sunfit::test
  SHADERS kCornerVertex=corner.vert kLayeredCornerVertex=corner.vert=LAYERED kDepthAsColorFragment=depth_as_color.frag)

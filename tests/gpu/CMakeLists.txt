if(EMSCRIPTEN)
  add_executable(gpu_test pass_cases.cpp passes_web.cpp)
  sunfit_configure_target(gpu_test)
  target_link_libraries(gpu_test PRIVATE sunfit_page_runtime sunfit_renderer)
else()
  sunfit_add_test(gpu_test
    SOURCES pass_cases.cpp passes_test.cpp resources_test.cpp
    LIBRARIES sunfit_headless)
endif()
sunfit_embed_shaders(gpu_test HEADER test_shaders.h NAMESPACE sunfit::test
  SHADERS kCornerVertex=corner.vert kDepthAsColorFragment=depth_as_color.frag kLayersAsBytesCompute=layers_as_bytes.comp
  VULKAN kLayeredCornerVertex=corner.vert=LAYERED)

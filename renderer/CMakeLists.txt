add_library(sunfit_renderer STATIC
  assets.cpp camera.cpp casters.cpp fog.cpp gbuffer.cpp library.cpp lighting.cpp lights.cpp model.cpp renderer.cpp
  see_through.cpp sunfit_shadows.cpp targets.cpp uploads.cpp)
sunfit_configure_target(sunfit_renderer)
target_link_libraries(sunfit_renderer PUBLIC sunfit_internal sunfit_scene)

if(vulkan IN_LIST SUNFIT_APIS)
  add_library(sunfit_headless STATIC headless.cpp vulkan_calls.cpp)
  sunfit_configure_target(sunfit_headless)
  target_link_libraries(sunfit_headless PUBLIC sunfit::sunfit sunfit_gpu Vulkan::Vulkan)

  find_package(Threads REQUIRED)
  target_sources(sunfit_renderer PRIVATE bake.cpp lightmap.cpp)
  target_link_libraries(sunfit_renderer PUBLIC sunfit_headless PRIVATE Threads::Threads)
else()
  target_sources(sunfit_renderer PRIVATE web_backend.cpp)
  foreach(api IN LISTS SUNFIT_APIS)
    target_sources(sunfit_renderer PRIVATE ${api}_backend.cpp)
    target_compile_definitions(sunfit_renderer PRIVATE SUNFIT_WITH_${api})
  endforeach()
endif()

sunfit_embed_shaders(sunfit_renderer HEADER renderer_shaders.h NAMESPACE sunfit::renderer SHADERS
  kBackgroundVertex=shaders/background.vert
  kSolidVertex=shaders/surface.vert
  kSolidFragment=shaders/solid.frag
  kSolidFragmentWithDepth=shaders/solid.frag=OWN_DEPTH
  kCutoutVertex=shaders/surface.vert=CUTOUT
  kCutoutFragment=shaders/solid.frag=CUTOUT
  kCutoutFragmentWithDepth=shaders/solid.frag=CUTOUT=OWN_DEPTH
  kMaterialVertex=shaders/surface.vert=CUTOUT=MATERIAL
  kMaterialFragment=shaders/material.frag
  kMaterialFragmentWithDepth=shaders/material.frag=OWN_DEPTH
  kLayerDepthFragment=shaders/layer_depth.frag
  kLayerDepthFragmentWithDepth=shaders/layer_depth.frag=OWN_DEPTH
  kLayerFragment=shaders/layer.frag
  kLayerWithLightsFragment=shaders/layer.frag=LIGHTS
  kComposeCompute=shaders/compose.comp
  kLightingCompute=shaders/lighting.comp
  kLightingWithLightsCompute=shaders/lighting.comp=LIGHTS
  kLightClustersCompute=shaders/light_clusters.comp
  kCascadesCompute=shaders/cascades.comp
  WITH_COMPUTE
  kShaftsCompute=shaders/shafts.comp
  WEBGL2
  kShaftStepsCompute=shaders/shafts.comp=STEPS
  kShaftSumsCompute=shaders/shaft_sums.comp
  VULKAN
  kBakeCompute=shaders/bake.comp)

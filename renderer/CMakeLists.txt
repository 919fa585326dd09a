add_library(sunfit_headless STATIC headless.cpp)
sunfit_configure_target(sunfit_headless)
target_link_libraries(sunfit_headless PUBLIC sunfit_gpu Vulkan::Vulkan)

add_library(sunfit_renderer STATIC
  assets.cpp camera.cpp casters.cpp gbuffer.cpp library.cpp lighting.cpp lights.cpp model.cpp renderer.cpp
  sunfit_shadows.cpp
  bake.cpp fog.cpp lightmap.cpp see_through.cpp targets.cpp uploads.cpp)
sunfit_configure_target(sunfit_renderer)
find_package(Threads REQUIRED)
target_link_libraries(sunfit_renderer PUBLIC sunfit_internal sunfit_headless sunfit_scene PRIVATE Threads::Threads)
sunfit_embed_shaders(sunfit_renderer HEADER renderer_shaders.h NAMESPACE sunfit::renderer SHADERS
  kBackgroundVertex=shaders/background.vert
  kSolidVertex=shaders/surface.vert
  kSolidFragment=shaders/solid.frag
  kCutoutVertex=shaders/surface.vert=CUTOUT
  kCutoutFragment=shaders/solid.frag=CUTOUT
  kMaterialVertex=shaders/surface.vert=CUTOUT=MATERIAL
  kMaterialFragment=shaders/material.frag
  kLayerDepthFragment=shaders/layer_depth.frag
  kLayerFragment=shaders/layer.frag
  kLayerWithLightsFragment=shaders/layer.frag=LIGHTS
  kBakeCompute=shaders/bake.comp
  kShaftsCompute=shaders/shafts.comp
  kLightingCompute=shaders/lighting.comp
  kLightingWithLightsCompute=shaders/lighting.comp=LIGHTS
  kLightClustersCompute=shaders/light_clusters.comp
  kCascadesCompute=shaders/cascades.comp)

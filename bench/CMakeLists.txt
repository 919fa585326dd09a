add_library(sunfit_bench STATIC baseline.cpp bench.cpp chunks.cpp fits.cpp host_drawn.cpp map_drawer.cpp
  results.cpp tables.cpp)
sunfit_configure_target(sunfit_bench)
target_link_libraries(sunfit_bench PUBLIC sunfit_reference sunfit_renderer PRIVATE sunfit::meshoptimizer)
sunfit_embed_shaders(sunfit_bench HEADER bench_shaders.h NAMESPACE sunfit::bench SHADERS
  kCasterVertex=shaders/caster.vert
  kCutoutCasterVertex=shaders/caster.vert=CUTOUT
  kCutoutCasterFragment=shaders/caster.frag
  kHostCull=shaders/host_cull.comp
  kHostVertex=shaders/host_caster.vert
  kHostCutoutVertex=shaders/host_caster.vert=CUTOUT
  kHostLayeredVertex=shaders/host_caster.vert=SUNFIT_LAYERED
  kHostLayeredCutoutVertex=shaders/host_caster.vert=SUNFIT_LAYERED=CUTOUT)

option(SUNFIT_BUILD_FILAMENT "Build sunfit-filament, which times Filament's shadows; needs Filament 1.9" OFF)
if(SUNFIT_BUILD_FILAMENT)
  add_subdirectory(filament)
endif()

add_subdirectory(gpu)

# The library with its insides open, for the program. Hosts link sunfit::sunfit, which is made of the same objects.
add_library(sunfit_internal STATIC
  api/lights.cpp
  api/recording.cpp
  api/sunfit.cpp
  shadows/analysis.cpp
  shadows/caster_batch.cpp
  shadows/caster_draw.cpp
  shadows/casters/caster_set.cpp
  shadows/casters/caster_update.cpp
  shadows/casters/clusters.cpp
  shadows/casters/geometry.cpp
  shadows/casters/mesh.cpp
  shadows/casters/page.cpp
  shadows/casters/stream.cpp
  shadows/covers.cpp
  shadows/exact.cpp
  shadows/eye.cpp
  shadows/fit.cpp
  shadows/frame.cpp
  shadows/image_pool.cpp
  shadows/lights/atlas.cpp
  shadows/lights/atlas_draw.cpp
  shadows/lights/lights.cpp
  shadows/lights/sight.cpp
  shadows/lists.cpp
  shadows/maps.cpp
  shadows/math.cpp
  shadows/resolve.cpp
  shadows/settings.cpp
  shadows/soften.cpp
  shadows/tiles.cpp
  shadows/view.cpp)
foreach(api IN LISTS SUNFIT_APIS)
  target_sources(sunfit_internal PRIVATE api/${api}.cpp)
endforeach()
sunfit_configure_library_part(sunfit_internal)
target_compile_definitions(sunfit_internal PRIVATE SUNFIT_VERSION="${sunfit_VERSION}")
target_link_libraries(sunfit_internal PUBLIC sunfit_gpu PRIVATE sunfit::meshoptimizer)

set(passes ${sunfit_SOURCE_DIR}/shaders/passes)
sunfit_embed_shaders(sunfit_internal HEADER shadow_shaders.h NAMESPACE sunfit::shadows::shaders
  SHADERS
    boundSpheres=${passes}/bound_spheres.comp
    cutOut=${passes}/cut_out.frag
    resolve=${passes}/resolve.comp
  WITH_COMPUTE
    analyse=${passes}/analyse.comp
    blurMoments16=${passes}/blur_moments.comp=MOMENT_FORMAT_16
    blurMoments32=${passes}/blur_moments.comp
    boundClusters=${passes}/bound_clusters.comp
    boundCovers=${passes}/bound_receivers.comp=COVERS
    boundInstances=${passes}/bound_instances.comp
    boundReceivers=${passes}/bound_receivers.comp
    buildFloors=${passes}/build_floors.comp
    clearDepth=${passes}/clear_depth.vert
    cullClusters=${passes}/cull_clusters.comp
    cullInstances=${passes}/cull_instances.comp
    drawCutOut=${passes}/draw_cut_out.vert
    drawOpaque=${passes}/draw_opaque.vert
    drawSpilled=${passes}/draw_spilled.vert
    editInstances=${passes}/edit_instances.comp
    findBlockers=${passes}/find_blockers.comp
    findCeilings=${passes}/find_ceilings.comp
    fit=${passes}/fit.comp
    importStream=${passes}/import_stream.comp
    importTransforms=${passes}/import_transforms.comp
    lightsCull=${passes}/../lights/cull.comp
    lightsDraw=${passes}/../lights/draw.vert
    lightsDrawCutOut=${passes}/../lights/draw.vert=CUT_OUT
    lightsPlaceRuns=${passes}/../lights/place_runs.comp
    markCovers=${passes}/mark_tiles.comp=COVERS
    markTiles=${passes}/mark_tiles.comp
    occlude=${passes}/occlude.comp
    plan=${passes}/plan.comp
    poseVertices=${passes}/pose_vertices.comp
    reduceRegions=${passes}/reduce_regions.comp
    resetLists=${passes}/reset_lists.comp
    setUpTriangles=${passes}/set_up_triangles.comp
    spanMoments=${passes}/span_moments.comp
    spreadMarks=${passes}/spread_marks.comp
    spreadSamples=${passes}/spread_samples.comp
    touchTiles=${passes}/touch_tiles.comp
  VULKAN
    analyseWithSubgroups=${passes}/analyse.comp=SUBGROUPS
    clearDepthLayered=${passes}/clear_depth.vert=SUNFIT_LAYERED
    clearWords=${passes}/clear_words.comp
    drawCutOutLayered=${passes}/draw_cut_out.vert=SUNFIT_LAYERED
    drawDirect=${passes}/draw_direct.vert
    drawDirectLayered=${passes}/draw_direct.vert=SUNFIT_LAYERED
    drawOpaqueLayered=${passes}/draw_opaque.vert=SUNFIT_LAYERED
    drawSpilledLayered=${passes}/draw_spilled.vert=SUNFIT_LAYERED
    placeSamples=${passes}/place_samples.comp
    rasterizeJobs=${passes}/rasterize_jobs.comp
    rasterizeSpilled=${passes}/rasterize_spilled.comp
    resolveSamples=${passes}/resolve_samples.comp
    setUpTrianglesExact=${passes}/set_up_triangles.comp=EXACT
    sortSamples=${passes}/sort_samples.comp
    sumCells=${passes}/sum_cells.comp
    traceRanges=${passes}/trace_ranges.comp
    traceRows=${passes}/trace_rows.comp
    traceSpilled=${passes}/rasterize_spilled.comp=EXACT)

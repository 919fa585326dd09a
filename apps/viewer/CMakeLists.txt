# Optional, so that a machine without a display needs none of these. Dear ImGui changes how it takes input in 1.87.
find_package(glfw3 3.3 QUIET)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui=1.86)
if(NOT glfw3_FOUND OR NOT imgui_FOUND)
  message(STATUS "Leaving out the viewer, which needs GLFW 3.3 or later and Dear ImGui 1.86")
  return()
endif()

add_executable(sunfit_viewer
  canvas.cpp command.cpp controls.cpp frozen_fit.cpp main.cpp map_cells.cpp navigation.cpp outlines.cpp overlays.cpp
  panel.cpp screenshot.cpp setting_widgets.cpp stage.cpp swapchain.cpp viewer.cpp viewport.cpp window.cpp)
sunfit_configure_target(sunfit_viewer)
set_target_properties(sunfit_viewer PROPERTIES OUTPUT_NAME sunfit-view RUNTIME_OUTPUT_DIRECTORY ${sunfit_BINARY_DIR})
target_compile_definitions(sunfit_viewer PRIVATE GLFW_INCLUDE_VULKAN)
target_link_libraries(sunfit_viewer PRIVATE sunfit_bench sunfit_command_line PkgConfig::imgui glfw)
install(TARGETS sunfit_viewer OPTIONAL)
sunfit_embed_shaders(sunfit_viewer HEADER viewer_shaders.h NAMESPACE sunfit::viewer SHADERS
  kFillVertex=shaders/fill.vert
  kPictureFragment=shaders/picture.frag
  kMapFragment=shaders/map.frag
  kOutlineVertex=shaders/outline.vert
  kOutlineFragment=shaders/outline.frag
  kFrozenMaskCompute=shaders/frozen_mask.comp)

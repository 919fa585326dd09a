# For browsers, cmake/WebLibraries.cmake defines these.
if(NOT EMSCRIPTEN)
  find_package(draco REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
  pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
  find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
endif()

# The scene model, posing, framing and PNG files.
add_library(sunfit_scene STATIC framing.cpp input.cpp png.cpp pose.cpp view.cpp)
sunfit_configure_target(sunfit_scene)
target_link_libraries(sunfit_scene PUBLIC glm::glm fmt::fmt PRIVATE PkgConfig::stb)

# glTF and views files; apart, so that code which only holds a scene does not wait for their parsers to compile.
add_library(sunfit_scene_files STATIC
  gltf/accessors.cpp
  gltf/animation.cpp
  gltf/buffers.cpp
  gltf/document.cpp
  gltf/draco_mesh.cpp
  gltf/images.cpp
  gltf/instances.cpp
  gltf/lights.cpp
  gltf/load.cpp
  gltf/materials.cpp
  gltf/nodes.cpp
  gltf/primitives.cpp
  gltf/schema.cpp
  gltf/tinygltf.cpp
  json.cpp
  views_file.cpp)
sunfit_configure_target(sunfit_scene_files)
target_include_directories(sunfit_scene_files SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
# tinygltf only turns JSON into structs: it opens no file and decodes no image.
target_compile_definitions(sunfit_scene_files PRIVATE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(sunfit_scene_files
  PUBLIC sunfit_scene
  PRIVATE draco::draco sunfit::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::webp
          Threads::Threads)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Most of tinygltf is its writer, which is never called.
  set_source_files_properties(gltf/tinygltf.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()

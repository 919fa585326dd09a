# What scene/ and the options need in WebAssembly, under the names that the native build finds them by.

# Header-only libraries are linked one by one into a folder: the system's own would hide Emscripten's C library.
set(headers ${sunfit_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(entry IN ITEMS CLI fast_float fmt glm nlohmann stb tiny_gltf.h)
  find_path(SUNFIT_HOME_OF_${entry} ${entry} PATHS /usr/local/include /usr/include NO_DEFAULT_PATH
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${SUNFIT_HOME_OF_${entry}}/${entry} ${headers}/${entry} SYMBOLIC)
endforeach()
set(TINYGLTF_INCLUDE_DIR ${headers})
foreach(name IN ITEMS glm::glm nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${headers})
endforeach()

# TARGET ALIAS INCLUDE_FOLDER SOURCE...
function(sunfit_add_web_library target alias include_folder)
  add_library(${target} STATIC ${ARGN})
  add_library(${alias} ALIAS ${target})
  target_include_directories(${target} SYSTEM PUBLIC ${include_folder})
  target_compile_options(${target} PRIVATE -w)
endfunction()

add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${headers})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
sunfit_add_web_library(web_stb PkgConfig::stb ${headers}/stb ${sunfit_BINARY_DIR}/stb.c)

set(webp ${SUNFIT_WEB_SOURCES}/libwebp)
file(GLOB sources ${webp}/src/dec/*.c ${webp}/src/dsp/*.c ${webp}/src/utils/*.c)
list(FILTER sources EXCLUDE REGEX "(enc|cost|ssim|writer|_sse|_neon|_mips|_msa)[^/]*$")
sunfit_add_web_library(web_webp PkgConfig::webp ${webp}/src ${sources})
target_include_directories(web_webp PRIVATE ${webp})

# The decoder of meshes alone.
file(CONFIGURE OUTPUT ${headers}/draco/draco_features.h CONTENT [[
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
]])
set(draco ${SUNFIT_WEB_SOURCES}/draco/src)
set(patterns attributes/*.cc compression/attributes/attributes_decoder.cc compression/attributes/sequential*.cc
    compression/bit_coders/rans*.cc compression/entropy/symbol*.cc compression/mesh/*.cc
    compression/point_cloud/point_cloud_decoder.cc core/*.cc mesh/*corner_table.cc mesh/mesh.cc
    mesh/mesh_misc_functions.cc metadata/*metadata.cc metadata/metadata_decoder.cc point_cloud/point_cloud.cc)
list(TRANSFORM patterns PREPEND ${draco}/draco/)
file(GLOB sources ${patterns})
list(FILTER sources EXCLUDE REGEX "(encod|test)[^/]*$")
sunfit_add_web_library(web_draco draco::draco "${draco};${headers}" ${sources})
# Each file is mostly the standard library's headers, so they compile far sooner together.
set_target_properties(web_draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

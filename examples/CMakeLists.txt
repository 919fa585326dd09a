# Builds with sunfit, or by itself against the installed package.
cmake_minimum_required(VERSION 3.21)
project(sunfit_examples LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
find_package(Vulkan REQUIRED)
find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)
if(NOT TARGET sunfit::sunfit)
  find_package(sunfit REQUIRED)
endif()

add_library(example_common STATIC common/vulkan_device.cpp common/vulkan_objects.cpp common/vulkan_resources.cpp)
target_link_libraries(example_common PUBLIC Vulkan::Vulkan)

add_executable(forward forward/main.cpp)
add_executable(deferred deferred/main.cpp deferred/heap.cpp)
foreach(example IN ITEMS forward deferred)
  target_link_libraries(${example} PRIVATE example_common sunfit::sunfit)
  target_include_directories(${example} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${example}_shaders)
  set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${example}_shaders)
endforeach()

# Compiles `source` to a header that holds its SPIR-V as the array `name`. Further arguments go to the compiler.
function(add_shader example name source)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/${example}_shaders/${name}.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.1 -I${SUNFIT_SHADER_INCLUDE_DIR} ${ARGN}
            --vn ${name} --depfile ${header}.d -o ${header} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source}
    DEPFILE ${header}.d
    VERBATIM)
  target_sources(${example} PRIVATE ${header})
endfunction()

add_shader(forward camera_vert common/camera.vert)
add_shader(forward cull_comp forward/cull.comp)
add_shader(forward caster_vert forward/caster.vert)
add_shader(forward layered_caster_vert forward/caster.vert -DSUNFIT_LAYERED)
add_shader(forward light_frag forward/light.frag)

add_shader(deferred camera_vert common/camera.vert)
add_shader(deferred gbuffer_frag deferred/gbuffer.frag)
add_shader(deferred screen_vert common/screen.vert)
add_shader(deferred light_frag deferred/light.frag)

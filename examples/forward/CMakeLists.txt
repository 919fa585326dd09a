# Builds with sunfit, or by itself against the installed package.
cmake_minimum_required(VERSION 3.21)
project(forward LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
find_package(Vulkan REQUIRED)
find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)
if(NOT TARGET sunfit::sunfit)
  find_package(sunfit REQUIRED)
endif()

add_library(forward_boilerplate STATIC vulkan_device.cpp vulkan_objects.cpp)
target_link_libraries(forward_boilerplate PUBLIC Vulkan::Vulkan)

add_executable(forward main.cpp)
target_link_libraries(forward PRIVATE forward_boilerplate sunfit::sunfit)
target_include_directories(forward PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Compiles `source` to a header that holds its SPIR-V as the array `name`. Further arguments go to the compiler.
function(forward_add_shader name source)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/${name}.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.1 -I${SUNFIT_SHADER_INCLUDE_DIR} ${ARGN}
            --vn ${name} --depfile ${header}.d -o ${header} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source}
    DEPFILE ${header}.d
    VERBATIM)
  target_sources(forward PRIVATE ${header})
endfunction()

forward_add_shader(camera_vert camera.vert)
forward_add_shader(light_frag light.frag)
forward_add_shader(caster_vert caster.vert)
forward_add_shader(layered_caster_vert caster.vert -DSUNFIT_LAYERED)

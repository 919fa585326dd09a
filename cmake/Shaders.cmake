find_program(SUNFIT_GLSLANG NAMES glslangValidator glslang REQUIRED)
set(SUNFIT_SHADER_INCLUDE_DIR ${sunfit_SOURCE_DIR}/shaders/include CACHE INTERNAL "Holds sunfit/*.glsl")

# Compiles GLSL or HLSL to SPIR-V 1.3 and embeds it in `target`. The generated header "HEADER" declares one gpu::Shader
# for each entry, in NAMESPACE. An entry is `identifier=file`, then `=MACRO` for each macro to define.
function(sunfit_embed_shaders target)
  cmake_parse_arguments(ARG "" "HEADER;NAMESPACE" "SHADERS" ${ARGN})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  set(declarations "")
  set(definitions "")
  set(outputs "")
  foreach(entry IN LISTS ARG_SHADERS)
    string(REPLACE "=" ";" options ${entry})
    list(POP_FRONT options identifier source)
    list(TRANSFORM options PREPEND -D)
    cmake_path(ABSOLUTE_PATH source)
    set(prerequisites ${source})
    if(source MATCHES "\\.hlsl$")
      list(APPEND options -e main -I${SUNFIT_HLSL_INCLUDE_DIR})
      list(APPEND prerequisites sunfit_hlsl ${SUNFIT_HLSL_INCLUDE_DIR}/sunfit/sunfit.hlsl)
    endif()
    set(words ${folder}/${identifier}.inc)
    add_custom_command(
      OUTPUT ${words}
      COMMAND ${SUNFIT_GLSLANG} --quiet --target-env vulkan1.1 -x ${options} -I${SUNFIT_SHADER_INCLUDE_DIR}
              -I${sunfit_SOURCE_DIR}/shaders --depfile ${words}.d -o ${words} ${source}
      DEPENDS ${prerequisites}
      DEPFILE ${words}.d
      COMMENT "Compiling shader ${identifier}"
      VERBATIM)
    list(APPEND outputs ${words})
    string(APPEND declarations "extern const ::sunfit::gpu::Shader ${identifier};\n")
    string(APPEND definitions "static const uint32_t ${identifier}Words[] = {\n#include \"${identifier}.inc\"\n};\n"
                              "const ::sunfit::gpu::Shader ${identifier}{\"${identifier}\", ${identifier}Words};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/${ARG_HEADER} @ONLY
       CONTENT "#pragma once\n#include \"src/gpu/gpu.h\"\nnamespace @ARG_NAMESPACE@ {\n@declarations@}\n")
  file(CONFIGURE OUTPUT ${folder}/shaders.cpp @ONLY
       CONTENT "#include \"@ARG_HEADER@\"\nnamespace @ARG_NAMESPACE@ {\n@definitions@}\n")
  set_source_files_properties(${folder}/shaders.cpp PROPERTIES OBJECT_DEPENDS "${outputs}")
  target_sources(${target} PRIVATE ${folder}/shaders.cpp ${outputs})
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

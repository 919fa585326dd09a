# The shader include as HLSL, in SUNFIT_HLSL_INCLUDE_DIR. The library itself does not need it.
find_program(SUNFIT_SPIRV_CROSS spirv-cross REQUIRED)
set(SUNFIT_HLSL_INCLUDE_DIR ${sunfit_BINARY_DIR}/hlsl CACHE INTERNAL "Holds sunfit/sunfit.hlsl")

file(GLOB glsl_includes CONFIGURE_DEPENDS ${SUNFIT_SHADER_INCLUDE_DIR}/sunfit/*.glsl)
set(hlsl ${SUNFIT_HLSL_INCLUDE_DIR}/sunfit/sunfit.hlsl)
set(translator ${CMAKE_CURRENT_LIST_DIR}/hlsl)
add_custom_command(
  OUTPUT ${hlsl}
  COMMAND ${CMAKE_COMMAND} -DGLSLANG=${SUNFIT_GLSLANG} -DSPIRV_CROSS=${SUNFIT_SPIRV_CROSS}
          -DINCLUDE_DIR=${SUNFIT_SHADER_INCLUDE_DIR} -DWORK_DIR=${SUNFIT_HLSL_INCLUDE_DIR} -DOUTPUT=${hlsl}
          -P ${translator}/Translate.cmake
  DEPENDS ${glsl_includes} ${translator}/Translate.cmake ${translator}/prelude.glsl
  COMMENT "Translating the shader include to HLSL"
  VERBATIM)
add_custom_target(sunfit_hlsl ALL DEPENDS ${hlsl})

# The shader include as WGSL for hosts, in the build's folder `chunks`.
set(translator ${sunfit_SOURCE_DIR}/web/translate)
file(GLOB prerequisites CONFIGURE_DEPENDS ${SUNFIT_SHADER_INCLUDE_DIR}/sunfit/*.glsl ${translator}/webgpu/*)
file(MAKE_DIRECTORY ${sunfit_BINARY_DIR}/chunks)
set(chunks "")
foreach(name caster cull lights lookup)
  set(source ${translator}/wgsl_chunks/${name}.comp)
  set(chunk ${sunfit_BINARY_DIR}/chunks/${name}.wgsl)
  add_custom_command(
    OUTPUT ${chunk}
    COMMAND ${SUNFIT_NODE} ${translator}/wgsl_chunks.ts ${source} ${chunk} -I${SUNFIT_SHADER_INCLUDE_DIR}
    DEPENDS ${source} ${translator}/wgsl_chunks.ts ${prerequisites}
    COMMENT "Translating ${name}.wgsl"
    VERBATIM)
  list(APPEND chunks ${chunk})
endforeach()
add_custom_target(sunfit_wgsl_chunks ALL DEPENDS ${chunks})

# The shader include as WGSL and GLSL ES for hosts, in the build's folder `chunks`.
set(translator ${sunfit_SOURCE_DIR}/web/translate)
file(GLOB_RECURSE prerequisites CONFIGURE_DEPENDS ${SUNFIT_SHADER_INCLUDE_DIR}/sunfit/*.glsl ${translator}/*)
file(MAKE_DIRECTORY ${sunfit_BINARY_DIR}/chunks)
set(chunks "")
foreach(file caster.wgsl cull.wgsl lights.wgsl lookup.wgsl caster.glsl lights.glsl lookup.glsl)
  cmake_path(GET file STEM name)
  set(chunk ${sunfit_BINARY_DIR}/chunks/${file})
  if(file MATCHES "wgsl$")
    set(command ${translator}/wgsl_chunks.ts ${translator}/wgsl_chunks/${name}.comp ${chunk})
  else()
    set(command ${translator}/glsl_chunks.ts ${name} ${chunk} ${sunfit_BINARY_DIR}/chunk_${name})
  endif()
  add_custom_command(
    OUTPUT ${chunk}
    COMMAND ${SUNFIT_NODE} ${command} -I${SUNFIT_SHADER_INCLUDE_DIR}
    DEPENDS ${prerequisites}
    COMMENT "Translating ${file}"
    VERBATIM)
  list(APPEND chunks ${chunk})
endforeach()
add_custom_target(sunfit_chunks ALL DEPENDS ${chunks})

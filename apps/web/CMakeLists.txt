# The page, as static files in build/web: the scripts of web/page, and the WebAssembly that they drive.
cmake_path(SET SUNFIT_PAGE_DIR NORMALIZE ${sunfit_BINARY_DIR}/../web)

# For a program that web/page/surface.ts gives a device.
add_library(sunfit_page_runtime INTERFACE)
set(exports FS,stackSave,stackRestore,getExceptionMessage,decrementExceptionRefcount)
if(webgl2 IN_LIST SUNFIT_APIS)
  string(APPEND exports ,GL)
  target_link_options(sunfit_page_runtime INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endif()
if(webgpu IN_LIST SUNFIT_APIS)
  string(APPEND exports ,WebGPU)
  target_link_options(sunfit_page_runtime INTERFACE -sUSE_WEBGPU -Wno-deprecated)
endif()
# Optimising the linked module would take longer than compiling it, and the work is on the GPU.
target_link_options(sunfit_page_runtime INTERFACE -O1 --bind --no-entry -sASSERTIONS=0 -sFORCE_FILESYSTEM
                    -sEXPORT_EXCEPTION_HANDLING_HELPERS -sEXPORTED_RUNTIME_METHODS=${exports})

add_executable(sunfit_stage bindings.cpp stage.cpp ../options.cpp ../settings_table.cpp ../subject.cpp
                            ../viewer/navigation.cpp)
sunfit_configure_target(sunfit_stage)
target_compile_options(sunfit_stage PRIVATE -O1)
set_source_files_properties(../options.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_target_properties(sunfit_stage PROPERTIES OUTPUT_NAME stage RUNTIME_OUTPUT_DIRECTORY ${SUNFIT_PAGE_DIR})
target_link_libraries(sunfit_stage PRIVATE sunfit_builtin sunfit_page_runtime sunfit_renderer sunfit_scene_files)
sunfit_embed_shaders(sunfit_stage HEADER page_shaders.h NAMESPACE sunfit::web SHADERS kGreyCompute=grey.comp)

set(page ${sunfit_SOURCE_DIR}/web/page)
file(GLOB page_sources CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT ${SUNFIT_PAGE_DIR}/index.html DEPENDS ${page_sources}
  COMMAND ${SUNFIT_NODE} ${page}/../node_modules/typescript/bin/tsc --project ${page} --outDir ${SUNFIT_PAGE_DIR}
  COMMAND ${CMAKE_COMMAND} -E copy ${page}/style.css ${page}/index.html ${SUNFIT_PAGE_DIR}
  COMMENT "Compiling the page's scripts" VERBATIM)
add_custom_target(sunfit_page ALL DEPENDS ${SUNFIT_PAGE_DIR}/index.html sunfit_stage)

# The ES module, put together in build/web-package, and its example and benchmark, in build/web-hosts.
set(web ${sunfit_SOURCE_DIR}/web)
cmake_path(GET CMAKE_BINARY_DIR PARENT_PATH build)
set(package ${build}/web-package)
set(hosts ${build}/web-hosts)
set(tsc ${SUNFIT_NODE} ${web}/node_modules/typescript/bin/tsc)

set(exports _calloc _free)
foreach(header IN ITEMS sunfit lights ${SUNFIT_APIS})
  set(header ${sunfit_SOURCE_DIR}/include/sunfit/${header}.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "\nSUNFIT_API [^(]+" calls "${text}")
  list(TRANSFORM calls REPLACE "^.* " "_")
  list(APPEND exports ${calls})
endforeach()
list(JOIN exports "," exports)
list(JOIN SUNFIT_APIS "," tables)
string(REPLACE webgl2 GL tables ${tables})
string(REPLACE webgpu WebGPU tables ${tables})

add_executable(sunfit_module layouts.cpp)
sunfit_configure_target(sunfit_module)
target_compile_options(sunfit_module PRIVATE -Oz)
target_link_libraries(sunfit_module PRIVATE sunfit_internal)
set_target_properties(sunfit_module PROPERTIES OUTPUT_NAME native RUNTIME_OUTPUT_DIRECTORY ${package})
# Above -O1, linking runs Binaryen, which conda-forge pins to a release too old for this Emscripten.
# Past 2 GB, addresses turn negative in JavaScript, and WebGL's calls that make no garbage cannot be used.
target_link_options(sunfit_module PRIVATE
  -O1 --no-entry -sMAXIMUM_MEMORY=2GB -sINITIAL_HEAP=2MB -sALLOW_TABLE_GROWTH -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=locateFile -sEXPORTED_FUNCTIONS=${exports}
  -sEXPORTED_RUNTIME_METHODS=${tables},HEAPU8,UTF8ToString,addFunction)

file(GLOB sources CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT ${package}/index.js COMMAND ${tsc} --project ${CMAKE_CURRENT_SOURCE_DIR} --outDir ${package}
                   DEPENDS ${sources} tsconfig.json COMMENT "Compiling the module's TypeScript" VERBATIM)

configure_file(manifest.json ${package}/package.json @ONLY)
configure_file(README.md ${package}/README.md COPYONLY)
configure_file(${sunfit_SOURCE_DIR}/LICENSE ${package}/LICENSE COPYONLY)
configure_file(${SUNFIT_WEB_SOURCES}/meshoptimizer/LICENSE.md ${package}/LICENSE.meshoptimizer COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${package}/LICENSE.emscripten COPYONLY)
configure_file(src/chunks.d.ts ${package}/chunks.d.ts COPYONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/examples/*.ts ${web}/bench/*.ts)
add_custom_command(OUTPUT ${hosts}/bench/rows.js COMMAND ${tsc} --project ${web}/tsconfig.hosts.json --outDir ${hosts}
                   DEPENDS ${sources} COMMENT "Compiling the example and the benchmark" VERBATIM)
foreach(page IN ITEMS examples/three bench/page)
  configure_file(${web}/${page}/index.html ${hosts}/${page}/index.html COPYONLY)
endforeach()
file(MAKE_DIRECTORY ${hosts}/node_modules)
file(CREATE_LINK ${package} ${hosts}/node_modules/sunfit SYMBOLIC)
foreach(library IN ITEMS @babylonjs playcanvas three)
  file(CREATE_LINK ${web}/node_modules/${library} ${hosts}/node_modules/${library} SYMBOLIC)
endforeach()

add_custom_target(sunfit_package ALL COMMAND ${SUNFIT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/chunks.ts
                  ${CMAKE_BINARY_DIR}/chunks ${package} ${SUNFIT_APIS}
                  DEPENDS ${package}/index.js ${hosts}/bench/rows.js VERBATIM)
add_dependencies(sunfit_package sunfit_chunks sunfit_module)

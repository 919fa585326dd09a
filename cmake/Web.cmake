# The build for browsers, which scripts/web configures: the library on WebGPU and WebGL2, its module, and the page.
set(SUNFIT_APIS webgpu webgl2 CACHE STRING "The back ends to build")
set(SUNFIT_WEB_SOURCES "" CACHE PATH "Holds the sources of the libraries that are compiled to WebAssembly")
find_program(SUNFIT_NODE node REQUIRED)

add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sENVIRONMENT=web,worker
                 -sMODULARIZE -sEXPORT_ES6)

file(GLOB meshoptimizer_sources ${SUNFIT_WEB_SOURCES}/meshoptimizer/src/*.cpp)
add_library(meshoptimizer STATIC ${meshoptimizer_sources})
target_include_directories(meshoptimizer SYSTEM PUBLIC ${SUNFIT_WEB_SOURCES}/meshoptimizer/src)
sunfit_adopt_target(meshoptimizer meshoptimizer)

add_subdirectory(src)
include(cmake/Chunks.cmake)

option(SUNFIT_BUILD_PAGE "Build the page and its tests" ON)
if(SUNFIT_BUILD_PAGE)
  include(cmake/WebLibraries.cmake)
  foreach(folder IN ITEMS scene scene/builtin renderer apps/web tests/gpu)
    add_subdirectory(${folder})
  endforeach()
endif()
add_subdirectory(web/package)

# A host in C99. It takes sunfit from SUNFIT_URL or SUNFIT_FOLDER, and with neither from the installed package.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

if(MESHOPTIMIZER_LIBRARY)
  add_library(meshoptimizer INTERFACE)
  target_include_directories(meshoptimizer SYSTEM INTERFACE ${MESHOPTIMIZER_INCLUDE_DIR})
  target_link_libraries(meshoptimizer INTERFACE ${MESHOPTIMIZER_LIBRARY})
endif()

if(SUNFIT_URL)
  include(FetchContent)
  FetchContent_Declare(sunfit GIT_REPOSITORY ${SUNFIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(sunfit)
elseif(SUNFIT_FOLDER)
  add_subdirectory(${SUNFIT_FOLDER} sunfit)
else()
  find_package(sunfit REQUIRED)
endif()

if(NOT EXISTS ${SUNFIT_SHADER_INCLUDE_DIR}/sunfit/lookup.glsl)
  message(FATAL_ERROR "SUNFIT_SHADER_INCLUDE_DIR does not hold the shader include")
endif()

add_executable(host main.c)
set_target_properties(host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(host PRIVATE -Wall -Wextra -pedantic-errors -Werror)
target_link_libraries(host PRIVATE sunfit::sunfit)

cmake_minimum_required(VERSION 3.21)
project(sunfit VERSION 0.1.0 LANGUAGES C CXX)

option(SUNFIT_BUILD_PROGRAM "Build the sunfit program and the example" ${PROJECT_IS_TOP_LEVEL})
option(SUNFIT_BUILD_TESTS "Build the tests; needs the program" ${SUNFIT_BUILD_PROGRAM})
option(SUNFIT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The work is on the GPU, so the shorter build matters more than -O3.
if(PROJECT_IS_TOP_LEVEL)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

include(cmake/Shaders.cmake)
include(cmake/Targets.cmake)

find_package(Vulkan REQUIRED)
find_package(meshoptimizer REQUIRED)
add_subdirectory(src)

if(SUNFIT_BUILD_PROGRAM)
  find_package(glm REQUIRED)
  find_package(fmt REQUIRED)
  add_subdirectory(scene)
  add_subdirectory(scene/builtin)
  add_subdirectory(reference)
  add_subdirectory(renderer)
  add_subdirectory(examples/forward)
  add_subdirectory(bench)
  add_subdirectory(apps)
endif()

if(SUNFIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

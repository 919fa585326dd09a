find_package(GTest REQUIRED)

set(SUNFIT_DATA_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Folder with scenes/, views/ and gltf/; tests that read it are skipped when it is absent")

# One program a folder: a process pays for its shaders' compilation once.
function(sunfit_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  sunfit_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Test bodies only drive optimised libraries, and compile in half the time.
    target_compile_options(${name} PRIVATE -O1)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "SUNFIT_DATA_DIR=${SUNFIT_DATA_DIR}" TIMEOUT 1800)
endfunction()

add_subdirectory(scene)
add_subdirectory(reference)
add_subdirectory(gpu)
add_subdirectory(renderer)
add_subdirectory(receivers)
add_subdirectory(shadows)
add_subdirectory(lights)
add_subdirectory(apps)
add_subdirectory(interface)
add_subdirectory(fuzz)
add_subdirectory(package)
add_subdirectory(viewer)

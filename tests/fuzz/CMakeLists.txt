find_package(nlohmann_json REQUIRED)

# The harnesses compile with the tests on any compiler, so that they keep up with the loader; only linking is Clang's.
add_library(json_mutator OBJECT json_mutator.cpp)
sunfit_configure_target(json_mutator)
target_link_libraries(json_mutator PRIVATE nlohmann_json::nlohmann_json)

foreach(name IN ITEMS fuzz_gltf fuzz_views)
  add_library(${name}_harness OBJECT ${name}.cpp)
  sunfit_configure_target(${name}_harness)
  target_link_libraries(${name}_harness PUBLIC sunfit_scene_files)
  if(SUNFIT_BUILD_FUZZERS)
    add_executable(${name})
    sunfit_configure_target(${name})
    target_link_libraries(${name} PRIVATE ${name}_harness json_mutator)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

if(SUNFIT_BUILD_FUZZERS)
  target_compile_options(sunfit_scene PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(sunfit_scene_files PRIVATE -fsanitize=fuzzer-no-link)
endif()

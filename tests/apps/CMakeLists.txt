find_package(nlohmann_json REQUIRED)

sunfit_add_test(apps_test
  SOURCES bake_test.cpp bad_input_test.cpp commands_test.cpp program.cpp
  LIBRARIES sunfit_scene nlohmann_json::nlohmann_json)
target_compile_definitions(apps_test PRIVATE SUNFIT_PROGRAM="$<TARGET_FILE:sunfit_program>")
add_dependencies(apps_test sunfit_program)

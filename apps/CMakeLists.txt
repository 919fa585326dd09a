find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What the program shares with the viewer.
add_library(sunfit_command_line STATIC options.cpp program.cpp settings_table.cpp subject.cpp)
sunfit_configure_target(sunfit_command_line)
target_link_libraries(sunfit_command_line PUBLIC sunfit sunfit_builtin sunfit_scene_files PRIVATE CLI11::CLI11)

add_executable(sunfit_program bake.cpp json.cpp main.cpp outputs.cpp session.cpp)
sunfit_configure_target(sunfit_program)
set_target_properties(sunfit_program PROPERTIES OUTPUT_NAME sunfit RUNTIME_OUTPUT_DIRECTORY ${sunfit_BINARY_DIR})
target_link_libraries(sunfit_program PRIVATE sunfit_bench sunfit_command_line nlohmann_json::nlohmann_json Threads::Threads)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # These two are mostly their libraries' templates, and run once.
  set_source_files_properties(json.cpp options.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_subdirectory(viewer)

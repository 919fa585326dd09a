# Written against Debian's libfilament-dev and libfilament-tools, 1.9.25.
# It runs on the lavapipe of Mesa 26.2, and crashes inside that of 22.3.
find_package(CLI11 REQUIRED)
find_package(filament 1.9 REQUIRED)
find_program(FILAMENT_MATC matc REQUIRED)

add_custom_command(OUTPUT plain.inc DEPENDS plain.mat VERBATIM
  COMMAND ${FILAMENT_MATC} --api vulkan --platform desktop --output-format header
          --output plain.inc ${CMAKE_CURRENT_SOURCE_DIR}/plain.mat)

add_executable(sunfit-filament groups.cpp main.cpp stage.cpp plain.inc)
sunfit_configure_target(sunfit-filament)
set_target_properties(sunfit-filament PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${sunfit_BINARY_DIR})
target_include_directories(sunfit-filament PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sunfit-filament
  PRIVATE sunfit_builtin sunfit_scene_files CLI11::CLI11 filament::filament filament::geometry)
# Mostly CLI11's templates, which run once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(NOT TARGET sunfit_viewer)
  return()
endif()
find_package(X11 REQUIRED)

sunfit_add_test(viewer_test
  SOURCES command_test.cpp desktop.cpp window_test.cpp ../apps/program.cpp ../../apps/viewer/command.cpp
  LIBRARIES sunfit_command_line X11::X11)
target_compile_definitions(viewer_test PRIVATE SUNFIT_PROGRAM="$<TARGET_FILE:sunfit_program>")
add_dependencies(viewer_test sunfit_program sunfit_viewer)

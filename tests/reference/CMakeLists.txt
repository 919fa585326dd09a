sunfit_add_test(reference_test
  SOURCES builtin_test.cpp ray_tracer_test.cpp truth_images_test.cpp truth_test.cpp
  LIBRARIES sunfit_builtin sunfit_reference sunfit_scene_files)

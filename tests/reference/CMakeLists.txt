sunfit_add_test(reference_test
  SOURCES ray_tracer_test.cpp truth_test.cpp
  LIBRARIES sunfit_builtin sunfit_reference)

sunfit_add_test(renderer_test
  SOURCES baseline_test.cpp color_test.cpp mask_test.cpp model_test.cpp
  LIBRARIES sunfit_bench sunfit_builtin)

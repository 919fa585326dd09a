sunfit_add_test(shadows_test
  SOURCES
    checks.cpp scenes.cpp viewport.cpp
    cameras_test.cpp casters_test.cpp crowd_test.cpp culling_test.cpp depth_test.cpp filtering_test.cpp fit_test.cpp
    exact_test.cpp frozen_test.cpp soft_test.cpp storage_test.cpp
    rasterizers_test.cpp real_scenes_test.cpp steadiness_test.cpp
  LIBRARIES sunfit_builtin sunfit_reference sunfit_renderer sunfit_scene_files)

find_package(draco REQUIRED)
find_package(nlohmann_json REQUIRED)

sunfit_add_test(scene_tests
  SOURCES gltf_errors_test.cpp gltf_geometry_test.cpp gltf_materials_test.cpp gltf_samples_test.cpp pose_test.cpp
          test_files.cpp views_test.cpp
  LIBRARIES sunfit_scene_files draco::draco sunfit::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::webp)

add_library(c_host STATIC c_host.c)
sunfit_configure_target(c_host)
set_target_properties(c_host PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_link_libraries(c_host PUBLIC sunfit::sunfit)

add_library(interface_host STATIC canvas.cpp ground.cpp host.cpp)
sunfit_configure_target(interface_host)
target_link_libraries(interface_host PUBLIC sunfit::sunfit sunfit_headless example_common glm::glm GTest::gtest)

# A program of its own, because it replaces operator new.
sunfit_add_test(endurance_test SOURCES allocation_failure_test.cpp cpu_memory.cpp soak_test.cpp LIBRARIES interface_host)

sunfit_add_test(interface_test
  SOURCES alpha_test.cpp caching_test.cpp debug_names_test.cpp discard_test.cpp example_test.cpp eyes_test.cpp hlsl_test.cpp
          host_drawn_test.cpp limits_test.cpp memory_test.cpp meshes_test.cpp misuse_test.cpp rig_test.cpp view_test.cpp
  LIBRARIES c_host interface_host)
sunfit_embed_shaders(interface_host HEADER interface_shaders.h NAMESPACE sunfit::test SHADERS
  kCardFragment=host_card.frag
  kCardVertex=host_card.vert
  kCopyMask=copy_mask.comp
  kCullCards=cull_cards.comp
  kLayeredCardVertex=host_card.vert=SUNFIT_LAYERED
  kProbeGlsl=probe.comp
  kProbeHlsl=probe.comp.hlsl
  kScreenVertex=${PROJECT_SOURCE_DIR}/examples/common/screen.vert)
target_include_directories(interface_host PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/interface_host_shaders)

add_dependencies(interface_test forward deferred)
target_compile_definitions(interface_test PRIVATE
  EXAMPLE_PROGRAM_DIR="$<TARGET_FILE_DIR:forward>"
  EXAMPLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}/examples"
  EXAMPLE_OUTPUT_DIR="${CMAKE_CURRENT_BINARY_DIR}"
  LAYER_SETTINGS="${CMAKE_CURRENT_SOURCE_DIR}/vk_layer_settings.txt")

sunfit_add_test(interface_test
  SOURCES alpha_test.cpp ground.cpp host.cpp host_drawn_test.cpp meshes_test.cpp rig_test.cpp
  LIBRARIES sunfit::sunfit sunfit_headless forward_boilerplate glm::glm)
sunfit_embed_shaders(interface_test HEADER interface_shaders.h NAMESPACE sunfit::test SHADERS
  kCardFragment=host_card.frag
  kCardVertex=host_card.vert
  kCopyMask=copy_mask.comp
  kCullCards=cull_cards.comp
  kLayeredCardVertex=host_card.vert=SUNFIT_LAYERED)

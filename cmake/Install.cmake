# What `cmake --install` gives. The package files hold only relative paths, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sunfit)
set(shader_dir ${CMAKE_INSTALL_DATADIR}/sunfit/shaders)

install(TARGETS sunfit EXPORT sunfit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sunfit TYPE INCLUDE)
install(DIRECTORY ${SUNFIT_SHADER_INCLUDE_DIR}/sunfit DESTINATION ${shader_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sunfit)
if(TARGET sunfit_hlsl)
  install(DIRECTORY ${SUNFIT_HLSL_INCLUDE_DIR}/sunfit DESTINATION ${shader_dir})
endif()
if(SUNFIT_BUILD_PROGRAM)
  install(TARGETS sunfit_program)
endif()

install(EXPORT sunfit NAMESPACE sunfit:: FILE sunfitTargets.cmake DESTINATION ${package_dir})
if(NOT SUNFIT_SHARED)
  set(link_dependencies WITH_MESHOPTIMIZER)
endif()
configure_package_config_file(cmake/sunfitConfig.cmake.in sunfitConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS shader_dir NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(sunfitConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/Dependencies.cmake ${sunfit_BINARY_DIR}/sunfitConfig.cmake
              ${sunfit_BINARY_DIR}/sunfitConfigVersion.cmake DESTINATION ${package_dir})

foreach(kind IN ITEMS LIBDIR INCLUDEDIR DATADIR)
  file(RELATIVE_PATH pc_${kind} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${kind}})
endforeach()
# meshoptimizer has no pkg-config file. A static library's needs are not private: it cannot be linked without them.
set(pc_libraries sunfit)
if(NOT SUNFIT_SHARED)
  list(APPEND pc_libraries meshoptimizer ${cxx_runtime})
endif()
list(TRANSFORM pc_libraries PREPEND -l REGEX "^[^/]")
list(JOIN pc_libraries " " pc_libraries)
configure_file(cmake/sunfit.pc.in sunfit.pc @ONLY)
install(FILES ${sunfit_BINARY_DIR}/sunfit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

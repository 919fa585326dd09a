# The other scripts here build the whole library again, with other compilers, so only CI runs them.
if(SUNFIT_INSTALL AND UNIX AND NOT SUNFIT_SANITIZE)
  add_test(NAME installed_package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${sunfit_BINARY_DIR})
endif()

# Keeps the host's source under this project's warnings and linter.
add_library(package_host OBJECT host/main.c)
sunfit_configure_target(package_host)
target_link_libraries(package_host PRIVATE sunfit::sunfit)

# What the library needs, found in the same way by its own build and by the installed package.

# Defines sunfit::NAME as the first of the further arguments that is a target, unless it is already defined.
function(sunfit_adopt_target name)
  foreach(candidate IN LISTS ARGN)
    if(TARGET ${candidate} AND NOT TARGET sunfit::${name})
      add_library(sunfit::${name} INTERFACE IMPORTED)
      target_link_libraries(sunfit::${name} INTERFACE ${candidate})
    endif()
  endforeach()
endfunction()

# Defines sunfit::vulkan_headers and, given WITH_MESHOPTIMIZER, sunfit::meshoptimizer. The host's own targets come
# first. Sets `problem` to a sentence if something is missing, and otherwise to nothing.
function(sunfit_find_dependencies problem)
  set(${problem} "" PARENT_SCOPE)

  sunfit_adopt_target(vulkan_headers Vulkan::Headers)
  if(NOT TARGET sunfit::vulkan_headers)
    # find_package(Vulkan) fails without the loader, which the library does not link.
    find_path(Vulkan_INCLUDE_DIR vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include Include)
    if(NOT Vulkan_INCLUDE_DIR)
      set(${problem} "sunfit needs Vulkan's headers: define Vulkan::Headers or set Vulkan_INCLUDE_DIR." PARENT_SCOPE)
      return()
    endif()
    add_library(sunfit::vulkan_headers INTERFACE IMPORTED)
    target_include_directories(sunfit::vulkan_headers INTERFACE ${Vulkan_INCLUDE_DIR})
  endif()

  if(NOT "WITH_MESHOPTIMIZER" IN_LIST ARGN)
    return()
  endif()
  sunfit_adopt_target(meshoptimizer meshoptimizer::meshoptimizer meshoptimizer)
  if(NOT TARGET sunfit::meshoptimizer)
    find_package(meshoptimizer QUIET)
    sunfit_adopt_target(meshoptimizer meshoptimizer::meshoptimizer)
  endif()
  if(NOT TARGET sunfit::meshoptimizer)
    set(${problem} "sunfit needs meshoptimizer: define its target first or set meshoptimizer_DIR." PARENT_SCOPE)
  endif()
endfunction()

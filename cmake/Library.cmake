# sunfit::sunfit, the one library that hosts link.

set(objects $<TARGET_OBJECTS:sunfit_internal> $<TARGET_OBJECTS:sunfit_gpu>)

# What a C compiler does not link by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES cxx_runtime)

if(SUNFIT_SHARED)
  add_library(sunfit SHARED ${objects})
  # Until 1.0, a minor version may change the interface.
  set_target_properties(sunfit PROPERTIES
    VERSION ${sunfit_VERSION} SOVERSION ${sunfit_VERSION_MAJOR}.${sunfit_VERSION_MINOR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Hidden visibility still lets the standard library's templates and a static meshoptimizer out.
    set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
    target_link_options(sunfit PRIVATE LINKER:--version-script=${exports})
    set_target_properties(sunfit PROPERTIES LINK_DEPENDS ${exports})
  endif()
else()
  add_library(sunfit STATIC ${objects})
  foreach(library IN LISTS cxx_runtime)
    target_link_libraries(sunfit INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
  endforeach()
endif()

add_library(sunfit::sunfit ALIAS sunfit)
set_target_properties(sunfit PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(sunfit PUBLIC $<BUILD_INTERFACE:${sunfit_SOURCE_DIR}/include>)
target_link_libraries(sunfit PUBLIC sunfit::vulkan_headers PRIVATE sunfit::meshoptimizer)

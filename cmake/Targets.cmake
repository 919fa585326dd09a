# Language level, warnings and include root, the same for every target of the project.
function(sunfit_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${sunfit_SOURCE_DIR})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave the other members zero on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${SUNFIT_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(SUNFIT_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers})
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
endfunction()

# For a static library whose objects also go into sunfit::sunfit.
function(sunfit_configure_library_part target)
  sunfit_configure_target(${target})
  # A host may link even the static library into a shared one of its own.
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${SUNFIT_SHARED}>:SUNFIT_EXPORTS>)
  target_include_directories(${target} PUBLIC ${sunfit_SOURCE_DIR}/include)
endfunction()

# Turns all of INCLUDE_DIR/sunfit/*.glsl into one HLSL include, OUTPUT.
#
# SPIRV-Cross translates whole shaders, so this makes one that calls every function, translates that, and then takes
# away what makes the result a shader and puts back what compiling lost: binding macros, constants, `in` parameters.
cmake_minimum_required(VERSION 3.21)

set(word "[A-Za-z0-9_]+")
set(shader ${WORK_DIR}/every_function.vert)

# Each binding macro is compiled as a number of its own, by which its resource is found again.
set(first_marker 1000)
file(GLOB files RELATIVE ${INCLUDE_DIR} ${INCLUDE_DIR}/sunfit/*.glsl)
file(READ ${CMAKE_CURRENT_LIST_DIR}/prelude.glsl prelude)
set(includes "")
set(defaults "")
foreach(file IN LISTS files)
  string(APPEND includes "#include \"${file}\"\n")
  file(READ ${INCLUDE_DIR}/${file} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX MATCHALL "#ifndef SUNFIT_(SET|${word}_BINDING)\n[^\n]*\n#endif\n" found "${text}")
  string(APPEND defaults ${found})
endforeach()
string(REGEX MATCHALL "SUNFIT_${word}_BINDING" bindings "${defaults}")
list(REMOVE_DUPLICATES bindings)
set(marker ${first_marker})
foreach(binding IN LISTS bindings)
  string(APPEND prelude "#define ${binding} ${marker}\n")
  math(EXPR marker "${marker} + 1")
endforeach()

file(WRITE ${shader} "#version 450\n${prelude}${includes}")
execute_process(COMMAND ${GLSLANG} -E -I${INCLUDE_DIR} ${shader} OUTPUT_VARIABLE glsl COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "#line[^\n]*" "" glsl "${glsl}")
string(REGEX REPLACE "textureGather[( \n]+usampler${word} *\\(([^()]*)\\)" "sunfitGatherWords(\\1" glsl "${glsl}")

# A main() that calls each function with variables of its parameters' types, or with a resource of that type.
string(REGEX MATCHALL "\n${word} sunfit${word} *\\([^()]*\\)" signatures "${glsl}")
list(FILTER signatures EXCLUDE REGEX "sunfitGatherWords")
set(calls "")
foreach(signature IN LISTS signatures)
  string(REGEX MATCH "(${word}) *\\((.*)\\)" _ "${signature}")
  set(function ${CMAKE_MATCH_1})
  string(REPLACE "," ";" parameters "${CMAKE_MATCH_2}")
  set(variables "")
  set(arguments "")
  foreach(parameter IN LISTS parameters)
    string(REGEX MATCH "(${word}) +(${word}) *(\\[.*\\])?[ \n]*$" variable "${parameter}")
    set(type ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_2})
    if(NOT parameter MATCHES "(^|[ \n])(in)?out ")
      list(APPEND inputs_of_${function} ${name})
    endif()
    if(type MATCHES "texture|sampler" AND glsl MATCHES "uniform ${type} (${word})")
      list(APPEND arguments ${CMAKE_MATCH_1})
    else()
      string(APPEND variables "${variable}; ")
      list(APPEND arguments ${name})
    endif()
  endforeach()
  list(JOIN arguments ", " arguments)
  string(APPEND calls "{ ${variables}${function}(${arguments}); }\n")
  list(APPEND functions ${function})
endforeach()
file(WRITE ${shader} "${glsl}\nvoid main() {\n${calls}}\n")
execute_process(COMMAND ${GLSLANG} --quiet -V -Od ${shader} -o ${shader}.spv COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SPIRV_CROSS} --hlsl --shader-model 60 ${shader}.spv
                OUTPUT_VARIABLE hlsl COMMAND_ERROR_IS_FATAL ANY)

string(REGEX REPLACE "void vert_main\\(.*" "" hlsl "${hlsl}")
string(REGEX REPLACE "(uint4 sunfitGatherWords\\([^)]*\\)\n{\n)[^}]*"
                     "\\1    return words.Gather(state, coordinates);\n" hlsl "${hlsl}")

# Members of nameless blocks get their names back, and other numbered names keep clear of the host's.
string(REGEX REPLACE "([^A-Za-z0-9_])_[0-9]+_(sunfit)" "\\1\\2" hlsl "${hlsl}")
string(REGEX REPLACE "([^A-Za-z0-9_])(_[0-9]+)" "\\1sunfit\\2" hlsl "${hlsl}")

set(marker ${first_marker})
foreach(binding IN LISTS bindings)
  string(REGEX REPLACE "\n([^\n]*) : register\\([a-z]${marker}, space0\\)"
                       "\n[[vk::binding(${binding}, SUNFIT_SET)]] \\1" hlsl "${hlsl}")
  math(EXPR marker "${marker} + 1")
endforeach()
if(hlsl MATCHES "[^\n]* : register[^\n]*")
  message(FATAL_ERROR "A host cannot choose this binding; give it a SUNFIT_..._BINDING macro: ${CMAKE_MATCH_0}")
endif()

# SPIRV-Cross makes a parameter `inout` if the function changes its own copy, which would change the caller's too.
foreach(function IN LISTS functions)
  foreach(name IN LISTS inputs_of_${function})
    string(REGEX REPLACE "(\n${word} ${function}\\(([^()]*, )?)(in)?out (${word} _?${name}[,)[])"
                         "\\1\\4" hlsl "${hlsl}")
  endforeach()
endforeach()

# Scalar constants without calls read the same in both languages.
string(REGEX MATCHALL "const (uint|int|float) kSunfit${word} =[^;(]*;" definitions "${glsl}")
set(constants "")
foreach(definition IN ITEMS ${definitions})
  string(APPEND constants "static ${definition};\n")
endforeach()

file(WRITE ${OUTPUT} "\
// Generated from the GLSL files of sunfit's shader include, whose comments describe these functions.
#ifndef SUNFIT_HLSL
#define SUNFIT_HLSL

${defaults}
${constants}
${hlsl}#endif
")

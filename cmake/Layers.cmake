add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers;-Wno-psabi>")
if(GPULAB_WARNINGS_AS_ERRORS)
  target_compile_options(warnings INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>")
endif()

# Makes a static library of everything under src/<name>, less what matches WITHOUT.
function(gpulab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "WITHOUT" "USES;GENERATED")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "src/${name}/*.cpp" "src/${name}/*.cu")
  if(layer_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "${layer_WITHOUT}")
  endif()
  add_library(${name} STATIC ${sources} ${layer_GENERATED})
  target_include_directories(${name} PUBLIC src "${PROJECT_BINARY_DIR}/generated")
  target_link_libraries(${name} PUBLIC warnings ${layer_USES})
endfunction()

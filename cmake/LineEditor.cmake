# libedit and what it needs. Static libraries are preferred, so that the executable also runs on a
# cluster's nodes, which seldom have them.
find_path(GPULAB_EDIT_FOLDER histedit.h REQUIRED)
add_library(line_editor INTERFACE)
target_include_directories(line_editor SYSTEM INTERFACE "${GPULAB_EDIT_FOLDER}")
foreach(name edit tinfo bsd md)
  find_library(GPULAB_LIB_${name} NAMES lib${name}.a ${name})
  if(GPULAB_LIB_${name})
    target_link_libraries(line_editor INTERFACE "${GPULAB_LIB_${name}}")
  endif()
endforeach()

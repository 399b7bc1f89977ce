# Sets <result> to a source file that holds every file matching the given patterns.
function(gpulab_embed result)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
  set(output "${PROJECT_BINARY_DIR}/generated/embedded_files.cpp")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DOUTPUT=${output}" -P cmake/Embed.cmake
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    DEPENDS ${files} cmake/Embed.cmake
    VERBATIM)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

# Sets <result> to a source file that maps each lab's id to its driver: src/labs/vector_add.cpp
# defines labs::vector_add, the driver of "vector-add".
function(gpulab_register_labs result)
  file(GLOB drivers CONFIGURE_DEPENDS "src/labs/*.cpp")
  foreach(driver IN LISTS drivers)
    cmake_path(GET driver STEM function)
    string(REPLACE "_" "-" id "${function}")
    string(APPEND DECLARATIONS "void ${function}(Lab& lab);\n")
    string(APPEND ENTRIES "      {\"${id}\", ${function}},\n")
  endforeach()
  configure_file(cmake/lab_registry.cpp.in generated/lab_registry.cpp)
  set(${result} "${PROJECT_BINARY_DIR}/generated/lab_registry.cpp" PARENT_SCOPE)
endfunction()

# Sets <result> to a source file with the reference.cpp of each built-in lab that is a folder, so
# that running one needs no compiler for the host.
function(gpulab_register_references result)
  file(GLOB references CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src" "src/kernels/*/reference.cpp")
  foreach(reference IN LISTS references)
    cmake_path(GET reference PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" space)
    string(APPEND DEFINITIONS "namespace ${space} {\n#include \"${reference}\"\n}\n")
    string(APPEND ENTRIES "      {\"src/${folder}\", [](const ReferenceArgument* all) { call_with(${space}::reference, all); }},\n")
  endforeach()
  configure_file(cmake/references.cpp.in generated/references.cpp)
  set(${result} "${PROJECT_BINARY_DIR}/generated/references.cpp" PARENT_SCOPE)
endfunction()

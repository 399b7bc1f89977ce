# The libraries that gpulab puts into a user's program, and carries inside its own executable.

# The stand-in exports every call that the toolkit's headers declare, so that one which gpulab does
# not know is refused when it is made, by name and line.
function(gpulab_standin_exports result)
  find_path(headers cuda_runtime_api.h HINTS ${CUDAToolkit_INCLUDE_DIRS} REQUIRED NO_CACHE)
  file(READ "${headers}/cuda_runtime_api.h" runtime)
  file(READ "${headers}/cublas_api.h" cublas)
  file(READ src/standin/hidden_calls.hpp hidden)
  string(REGEX MATCHALL "CUDARTAPI cuda[A-Za-z0-9_]+\\(" runtime_calls "${runtime}")
  string(REGEX MATCHALL "CUBLASWINAPI[ \n]+cublas(Create|Destroy|Get|Set|I?[SDsd]|Hgemm)[A-Za-z0-9_]*\\(" cublas_calls "${cublas}")
  string(REGEX REPLACE "(CUDARTAPI|CUBLASWINAPI)[ \n]+|\\(" "" calls "${runtime_calls};${cublas_calls}")
  list(FILTER calls EXCLUDE REGEX "_pt(ds|sz)$|_64$|Emulation")
  list(REMOVE_DUPLICATES calls)

  foreach(call IN LISTS calls)
    string(APPEND EXPORTS "GPULAB_FORWARD(${call}, ${call})\n")
    # CUDA 12 renames some by a macro.
    if(runtime MATCHES "#define ${call} ${call}_v2\n" AND NOT "${call}_v2" IN_LIST calls)
      string(APPEND EXPORTS "GPULAB_FORWARD(${call}_v2, ${call})\n")
    endif()
    # Its name under --default-stream per-thread.
    if(runtime MATCHES "__CUDART_API_(PTDS|PTSZ)\\(${call}\\)")
      string(TOLOWER "${CMAKE_MATCH_1}" suffix)
      string(APPEND EXPORTS "GPULAB_FORWARD(${call}_${suffix}, ${call})\n")
    endif()
  endforeach()
  string(REGEX MATCHALL " [A-Z][A-Za-z]+\\(" hidden_calls "${hidden}")
  string(REGEX REPLACE "[ (]" "" hidden_calls "${hidden_calls}")
  foreach(call IN LISTS hidden_calls)
    string(APPEND EXPORTS "GPULAB_FORWARD(__cuda${call}, gpulab::standin::hidden::${call})\n")
  endforeach()
  string(APPEND EXPORTS "GPULAB_FORWARD(__cudaLaunchKernel_ptsz, gpulab::standin::hidden::LaunchKernel)\n"
                        "GPULAB_FORWARD(cublasGemmEx, cublasGemmEx_in_c)\n"
                        "GPULAB_FORWARD(cudaProfilerStart, cudaProfilerStart)\n"
                        "GPULAB_FORWARD(cudaProfilerStop, cudaProfilerStart)\n")
  configure_file(cmake/standin_exports.cpp.in generated/standin_exports.cpp)
  set(${result} "${PROJECT_BINARY_DIR}/generated/standin_exports.cpp" PARENT_SCOPE)
endfunction()

# Sets <result> to a source file that defines gpulab::<target>_library(), the bytes of that library.
function(gpulab_embed_library result target)
  set(output "${PROJECT_BINARY_DIR}/generated/${target}_library.cpp")
  file(GENERATE OUTPUT "${output}" CONTENT "#include \"standin/libraries.hpp\"

asm(R\"(.pushsection .rodata
${target}_start: .incbin \"$<TARGET_FILE:${target}>\"
${target}_end:
.popsection)\");
extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${target}_start, ${target}_end;

std::string_view gpulab::${target}_library() { return {&${target}_start, &${target}_end}; }
")
  set_source_files_properties("${output}" PROPERTIES OBJECT_DEPENDS ${target} SKIP_UNITY_BUILD_INCLUSION ON)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

# It takes the names and symbol versions of both libraries that it stands in for.
set(major ${CUDAToolkit_VERSION_MAJOR})
file(CONFIGURE OUTPUT generated/standin.map CONTENT
     "libcudart.so.${major} { global: cuda*; __cuda*; local: *; };\nlibcublas.so.${major} { global: cublas*; };\n")
gpulab_standin_exports(exports)
add_library(standin SHARED src/standin/standin.cpp ${exports})
target_link_options(standin PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/generated/standin.map")
set_target_properties(standin PROPERTIES OUTPUT_NAME cudart SOVERSION ${major})

add_library(tracer SHARED src/standin/tracer.cpp)
target_include_directories(tracer SYSTEM PRIVATE "${GPULAB_CUPTI_FOLDER}")

foreach(library standin tracer)
  target_include_directories(${library} PRIVATE src)
  target_compile_options(${library} PRIVATE -O0 -fno-sanitize=all -Wno-deprecated-declarations)
  target_link_libraries(${library} PRIVATE warnings CUDA::toolkit Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${library} PRIVATE -s -fno-sanitize=all)
  set_target_properties(${library} PROPERTIES LIBRARY_OUTPUT_DIRECTORY standin SKIP_BUILD_RPATH ON UNITY_BUILD OFF)
  gpulab_embed_library(source ${library})
  list(APPEND embedded_libraries ${source})
endforeach()

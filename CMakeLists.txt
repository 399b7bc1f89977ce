cmake_minimum_required(VERSION 3.22)

include(cmake/CudaToolkit.cmake)
project(gpulab VERSION 0.1.0 LANGUAGES CXX CUDA)

option(GPULAB_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake knows this only from 3.25.2.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A layer's files are compiled as one, since most of the time goes into the headers that they share.
option(CMAKE_UNITY_BUILD "Compile each layer as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_package(CUDAToolkit 12.8 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_path(GPULAB_STB_FOLDER stb/stb_image.h REQUIRED)
find_path(GPULAB_ARCHIVE_FOLDER archive.h REQUIRED)  # The library is loaded when it is needed.
# Static where possible, since their file names change with every release.
find_library(GPULAB_MARKDOWN NAMES libcmark-gfm.a cmark-gfm REQUIRED)
find_library(GPULAB_MARKDOWN_EXTENSIONS NAMES libcmark-gfm-extensions.a cmark-gfm-extensions REQUIRED)
find_path(GPULAB_OPENCL_FOLDER CL/opencl.hpp)
find_path(GPULAB_CUPTI_FOLDER cupti_range_profiler.h REQUIRED
          HINTS ${CUDAToolkit_INCLUDE_DIRS} "${CUDAToolkit_BIN_DIR}/../extras/CUPTI/include"
                "${GPULAB_PRIVATE_TOOLKIT}/include")
find_program(GPULAB_NVDISASM nvdisasm
             HINTS "${CUDAToolkit_BIN_DIR}" "${GPULAB_PRIVATE_TOOLKIT}/bin")

include(cmake/LineEditor.cmake)
include(cmake/Layers.cmake)
include(cmake/Generate.cmake)
include(cmake/StandIn.cmake)

configure_file(cmake/build_info.hpp.in generated/core/build_info.hpp)
gpulab_embed(embedded_files labs.json "lessons/*.md" "lessons/*.json" "exercises/*.json" "exercises/*.cu"
             "quiz/*.json" "src/report/*.css" "src/runner/recipe/reference_call.hpp"
             "examples/scale/*" docs/lab.schema.json
             "src/kernels/*.cu" "src/kernels/*.cuh" "src/kernels/*.cl"
             "src/kernels/*.json" "src/kernels/*.md" "src/kernels/*.cpp")
gpulab_register_references(built_in_references)
gpulab_register_labs(lab_registry)

# OpenCL's library is loaded when it is needed, so only its headers matter here.
if(EXISTS "${GPULAB_OPENCL_FOLDER}")
  set(unused_opencl_files "opencl/absent")
else()
  set(unused_opencl_files "opencl/(opencl_device|platforms)")
endif()

# Each layer is a folder of src/ and may include only what it links.
gpulab_layer(core      USES fmt::fmt GENERATED ${embedded_files})
gpulab_layer(os        USES core Threads::Threads ${CMAKE_DL_LIBS})
gpulab_layer(json      USES os nlohmann_json::nlohmann_json)
gpulab_layer(user_data USES os)
gpulab_layer(hardware  USES core CUDA::toolkit)
gpulab_layer(results   USES json hardware)
gpulab_layer(course    USES results)
gpulab_layer(ptx       USES core)
gpulab_layer(compiler  USES ptx os CUDA::toolkit ${CMAKE_DL_LIBS})
gpulab_layer(emulator  USES ptx results)
gpulab_layer(timing    USES emulator)
gpulab_layer(device    USES compiler timing CUDA::cudart_static WITHOUT ${unused_opencl_files})
gpulab_layer(baselines USES device ${CMAKE_DL_LIBS})
gpulab_layer(runtime   USES device GENERATED ${embedded_libraries})
gpulab_layer(lab_api   USES device course user_data)
gpulab_layer(labs      USES lab_api baselines GENERATED ${lab_registry})
gpulab_layer(runner    USES lab_api GENERATED ${built_in_references})
gpulab_layer(exercises USES runner runtime)
gpulab_layer(teaching  USES exercises)
gpulab_layer(quiz      USES runner)
gpulab_layer(progress  USES course)
gpulab_layer(worker    USES labs exercises)
gpulab_layer(terminal  USES course compiler)
gpulab_layer(report    USES terminal ${GPULAB_MARKDOWN_EXTENSIONS} ${GPULAB_MARKDOWN})
gpulab_layer(cli       USES worker teaching quiz progress report CLI11::CLI11 line_editor)

target_include_directories(device SYSTEM PUBLIC "${GPULAB_CUPTI_FOLDER}")
target_include_directories(os SYSTEM PRIVATE "${GPULAB_ARCHIVE_FOLDER}")
target_include_directories(user_data SYSTEM PRIVATE "${GPULAB_STB_FOLDER}")
include(cmake/EmulatorFlags.cmake)
# Little time is spent in these, and they build a third quicker so.
foreach(layer json results course compiler device runtime exercises teaching quiz progress worker terminal report cli)
  target_compile_options(${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

target_link_libraries(baselines PRIVATE OpenMP::OpenMP_CXX)
set_source_files_properties(src/baselines/cpu.cpp PROPERTIES COMPILE_OPTIONS
  "-O3;-ffp-contract=fast;$<$<CXX_COMPILER_ID:GNU>:--param=max-completely-peel-times=32>")
# A reference that must match a kernel to the bit says itself where it fuses.
target_compile_options(labs PRIVATE -ffp-contract=off)

add_executable(gpulab src/main.cpp)
target_link_libraries(gpulab PRIVATE cli)
include(cmake/Install.cmake)

find_package(GTest)
if(GTest_FOUND)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()

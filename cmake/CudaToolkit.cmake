# Chooses nvcc, and the architecture that the vendor baselines are compiled for.

# Where scripts/setup puts NVIDIA's packages on a machine that lacks them.
set(GPULAB_PRIVATE_TOOLKIT "${CMAKE_CURRENT_SOURCE_DIR}/.toolkit/nvidia/cu13")
# And where they go, under the prefix, when gpulab is installed.
set(GPULAB_INSTALLED_TOOLKIT "lib/gpulab/cuda")

if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(GPULAB_NVCC nvcc
               HINTS "${GPULAB_PRIVATE_TOOLKIT}/bin" "$ENV{CUDA_HOME}/bin"
               PATHS /usr/local/cuda/bin)
  if(NOT GPULAB_NVCC)
    message(FATAL_ERROR "No CUDA toolkit was found. scripts/setup installs one; it needs no GPU.")
  endif()
  set(CMAKE_CUDA_COMPILER "${GPULAB_NVCC}")
endif()

# CUB tunes itself for the architecture that it is compiled for, so a fair baseline is compiled
# for the card that it will run on.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capability ERROR_QUIET)
  if(capability MATCHES "^([0-9]+)\\.([0-9])")
    set(architectures "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
  endif()
  if(NOT architectures GREATER_EQUAL 75)
    set(architectures "90-real;75-virtual")
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "Architectures of the baselines")
endif()
# Those that get machine code, as in "sm_75 sm_90".
set(real ${CMAKE_CUDA_ARCHITECTURES})
list(FILTER real EXCLUDE REGEX virtual)
list(TRANSFORM real REPLACE "^([0-9]+).*" "sm_\\1")
list(JOIN real " " GPULAB_BASELINE_ARCH)

include(GoogleTest)

# The parser and the emulator again, under sanitizers. This comes first since it takes longest. The
# checks of pointers that are left out would double that; the preset "sanitise" has them all.
file(GLOB_RECURSE sanitised_sources CONFIGURE_DEPENDS ../src/ptx/*.cpp ../src/emulator/*.cpp)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(sanitised OBJECT ${sanitised_sources})
target_compile_options(sanitised PRIVATE -O0 ${sanitizers} -fno-sanitize-address-use-after-scope
  -fno-sanitize=vptr,null,alignment,pointer-overflow,nonnull-attribute,returns-nonnull-attribute)
target_compile_definitions(sanitised PRIVATE _GLIBCXX_ASSERTIONS)
target_link_libraries(sanitised PRIVATE results)

# Each group of folders is compiled as one file, and without optimisation, which is quicker.
function(gpulab_test_group name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PRIVATE .)
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PUBLIC cli GTest::gmock GTest::gtest_main)
endfunction()
gpulab_test_group(product_tests unit timing labs cli)
gpulab_test_group(emulator_tests support emulator)

# The linker keeps the first copy of a template's code, so the optimised layers go before the tests.
set(busy_layers json course results ptx compiler emulator timing device lab_api labs runner)
list(TRANSFORM busy_layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_executable(gpulab_tests ${busy_layers})
target_link_libraries(gpulab_tests PRIVATE product_tests emulator_tests)

add_executable(sanitised_tests sanitised/damaged_ptx_test.cpp)
target_compile_options(sanitised_tests PRIVATE -O0)
target_link_libraries(sanitised_tests PRIVATE sanitised emulator_tests ${sanitizers})

set_target_properties(gpulab_tests sanitised_tests
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_custom_target(tests DEPENDS gpulab gpulab_tests sanitised_tests)

# A test that needs a GPU has "OnGpu" in its name. "Thorough" ones repeat others for more labs or GPUs.
set(common WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" NO_PRETTY_VALUES
           PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
gtest_discover_tests(gpulab_tests TEST_FILTER "-*OnGpu*:Thorough/*" ${common})
gtest_discover_tests(gpulab_tests TEST_FILTER "Thorough/*" ${common} LABELS thorough)
gtest_discover_tests(gpulab_tests TEST_FILTER "*OnGpu*" ${common} LABELS gpu RESOURCE_LOCK gpu)
gtest_discover_tests(sanitised_tests TEST_FILTER "-*OnGpu*" TEST_PREFIX "Sanitised." ${common})

# The emulator's code for processors without AVX2 runs nowhere else, so QEMU plays one.
find_program(GPULAB_QEMU qemu-x86_64)
if(GPULAB_QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_test(NAME Thorough/WithoutAvx2
           COMMAND "${GPULAB_QEMU}" -cpu qemu64 $<TARGET_FILE:gpulab_tests>
                   --gtest_filter=Instructions.*:Behaviour.*:LoadsMadeTogether.*:-*OnGpu*
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(Thorough/WithoutAvx2 PROPERTIES LABELS thorough
                       ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
endif()

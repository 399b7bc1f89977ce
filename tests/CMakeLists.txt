include(GoogleTest)

add_executable(gpulab_tests)
set_target_properties(gpulab_tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(folder support unit emulator labs cli)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(gpulab_tests PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(gpulab_tests PRIVATE .)
target_compile_options(gpulab_tests PRIVATE -O0)  # The tests' own code builds quicker so.
target_link_libraries(gpulab_tests PRIVATE cli GTest::gmock GTest::gtest_main)
set_target_properties(gpulab_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# A test that needs a GPU has "OnGpu" in its name.
set(common WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" NO_PRETTY_VALUES)
gtest_discover_tests(gpulab_tests ${common} TEST_FILTER "-*OnGpu*")
gtest_discover_tests(gpulab_tests ${common} TEST_FILTER "*OnGpu*"
                     PROPERTIES LABELS gpu RESOURCE_LOCK gpu)

# The parser again, built with sanitizers.
file(GLOB parser_sources CONFIGURE_DEPENDS ../src/ptx/*.cpp ../src/core/text.cpp sanitised/*.cpp)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_executable(sanitised_tests ${parser_sources})
target_include_directories(sanitised_tests PRIVATE ../src)
target_compile_options(sanitised_tests PRIVATE -O0 ${sanitizers})
target_compile_definitions(sanitised_tests PRIVATE _GLIBCXX_ASSERTIONS)
target_link_libraries(sanitised_tests PRIVATE warnings fmt::fmt GTest::gtest_main ${sanitizers})
gtest_discover_tests(sanitised_tests ${common})

add_custom_target(tests DEPENDS gpulab gpulab_tests sanitised_tests)

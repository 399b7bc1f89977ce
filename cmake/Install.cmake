# `cmake --install build`, and the packages that `cpack` makes in the build folder.
include(GNUInstallDirs)

set(manual "${PROJECT_BINARY_DIR}/gpulab.1")
add_custom_command(TARGET gpulab POST_BUILD COMMAND gpulab --manual > "${manual}" BYPRODUCTS "${manual}")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME gpulab)
set(data "${CMAKE_INSTALL_DATADIR}")
install(TARGETS gpulab)
install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completions/gpulab.bash DESTINATION "${data}/bash-completion/completions" RENAME gpulab)
install(FILES completions/gpulab.zsh DESTINATION "${data}/zsh/site-functions" RENAME _gpulab)
install(FILES completions/gpulab.fish DESTINATION "${data}/fish/vendor_completions.d")
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# What scripts/setup fetched lies in the source folder, which an installation must outlive. It is
# NVIDIA's, so the packages leave it out.
install(DIRECTORY "${GPULAB_PRIVATE_TOOLKIT}/" DESTINATION "${GPULAB_INSTALLED_TOOLKIT}"
        USE_SOURCE_PERMISSIONS OPTIONAL COMPONENT toolkit)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};gpulab;gpulab;/")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Learn GPU programming by experiment")
set(CPACK_PACKAGE_CONTACT "The gpulab project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Labs, exercises and an emulator for CUDA. It needs a CUDA toolkit, but no GPU.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, libarchive13 | libarchive13t64")  # g++ is for nvcc.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cuda-toolkit, opencl-icd")
include(CPack)

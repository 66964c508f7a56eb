# Installing, and the Debian package. The judge finds its files relative to itself, so the folders
# under the prefix are fixed, and an installed tree can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS agon_sdk EXPORT agon ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY sdk/ protocol DESTINATION include/agon
  FILES_MATCHING PATTERN *.hpp PATTERN *.h PATTERN python EXCLUDE PATTERN __pycache__ EXCLUDE)
install(EXPORT agon NAMESPACE agon:: FILE agon-targets.cmake DESTINATION lib/cmake/agon)
write_basic_package_version_file(agon-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/agon-config.cmake ${PROJECT_BINARY_DIR}/agon-config-version.cmake
  DESTINATION lib/cmake/agon)

if(NOT AGON_JUDGE)
  return()
endif()

install(TARGETS agon RUNTIME DESTINATION bin)
install(FILES ${PROJECT_BINARY_DIR}/include/agon.h DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/agon/trained DESTINATION include/agon)
install(DIRECTORY ${PROJECT_BINARY_DIR}/libexec/agon DESTINATION libexec
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
foreach(folder lib share)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/agon DESTINATION ${folder} PATTERN __pycache__ EXCLUDE)
endforeach()
install(FILES judge/cli/completion.bash DESTINATION share/bash-completion/completions RENAME agon)
install(DIRECTORY docs DESTINATION share/doc/agon)
install(FILES README.md CHANGES.md DESTINATION share/doc/agon)
install(FILES LICENSE DESTINATION share/doc/agon RENAME copyright)

if(NOT LINUX OR SKBUILD)
  return()
endif()
set(depends "bubblewrap (>= 0.8)" curl nlohmann-json3-dev)
if(AGON_PYTHON)
  # The extension loads into one minor version of Python only.
  find_package(Python REQUIRED COMPONENTS Interpreter)
  math(EXPR next "${Python_VERSION_MINOR} + 1")
  list(APPEND depends "python3 (>= 3.${Python_VERSION_MINOR}~)" "python3 (<< 3.${next})" python3-numpy)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Agon project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS g++)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, python3-torch, slurm-client")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/deb/prerm)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/deb/python_path.cmake)
include(CPack)

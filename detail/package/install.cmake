# The rules for `cmake --install` and for CPack.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The link to detail/ becomes a copy.
install(DIRECTORY include/ramjet TYPE INCLUDE PATTERN detail EXCLUDE)
install(DIRECTORY detail DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ramjet PATTERN package EXCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/ramjet)
set(made ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/ramjet-config.cmake.in
  ${made}/ramjet-config.cmake INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${made}/ramjet-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${made}/ramjet-config.cmake ${made}/ramjet-config-version.cmake
  ${CMAKE_CURRENT_LIST_DIR}/ramjet-targets.cmake ${CMAKE_CURRENT_LIST_DIR}/ramjet-mpi.cmake
  DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME ramjet-${PROJECT_VERSION})
  include(CPack)
endif()

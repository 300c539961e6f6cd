# The headers, with files for find_package and pkg-config. Nothing needs building, and the installed
# tree can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(DIRECTORY include/wavedice TYPE INCLUDE)
install(FILES LICENSE NOTICE README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/wavedice)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/wavedice)

set_target_properties(wavedice_compat PROPERTIES EXPORT_NAME compat)
install(TARGETS wavedice EXPORT wavedice INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS wavedice_compat EXPORT wavedice INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wavedice/compat)

set(cmake_folder ${CMAKE_INSTALL_DATADIR}/cmake/wavedice)
install(EXPORT wavedice NAMESPACE wavedice:: FILE targets.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(wavedice-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/wavedice-config.cmake cmake/search_first.cmake cmake/generators.cmake cmake/generators.cpp
  ${PROJECT_BINARY_DIR}/wavedice-config-version.cmake DESTINATION ${cmake_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
  OUTPUT_VARIABLE path_to_headers)
foreach(name wavedice wavedice-compat)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

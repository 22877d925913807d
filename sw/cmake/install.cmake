# `cmake --install`: both libraries, the headers, and pkg-config and CMake package files.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gemel)

install(TARGETS gemel gemel_static EXPORT gemel)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT gemel FILE gemel-config.cmake NAMESPACE gemel:: DESTINATION ${package_dir})
write_basic_package_version_file(gemel-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/gemel-config-version.cmake DESTINATION ${package_dir})

# Relative to the .pc file, so that `--prefix` at install time and a later move both work.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gemel.pc.in gemel.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gemel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

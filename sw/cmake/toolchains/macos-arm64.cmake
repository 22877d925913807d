# From another system, with `pip install ziglang`. On a Mac, no toolchain file is needed.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_C_COMPILER python-zig cc -target aarch64-macos)
set(CMAKE_C_ARCHIVE_CREATE "python-zig ar --format=darwin qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
# Zig has no install_name_tool, so nothing may need one.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_NAME_TOOL false)

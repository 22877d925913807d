# The C library is in sw/. This file lets FetchContent and add_subdirectory take the repository whole.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "A build in this folder would overwrite the Makefile. "
                      "Remove CMakeCache.txt and CMakeFiles, and name another folder with -B.")
endif()
project(gemel LANGUAGES C)
# Not into "sw": with `-B build`, that is the folder of `make library`.
add_subdirectory(sw library)

cmake_minimum_required(VERSION 3.20)

file(STRINGS include/gemel/base.h version REGEX "define GEMEL_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(gemel VERSION ${version} LANGUAGES C)

option(GEMEL_PORTABLE "Leave out the SIMD kernels" OFF)
option(GEMEL_SIMDE "Emulate AVX-512 and GFNI with SIMDe on AVX2, to test those kernels" OFF)
option(GEMEL_WERROR "Treat warnings as errors" OFF)
option(GEMEL_DEVELOPER "Offer the targets of the tests and benchmarks" OFF)

# The kernels are tuned at -O2, where their own pragmas decide what is unrolled.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wvla>"
                      "$<$<AND:$<COMPILE_LANGUAGE:C>,$<BOOL:${GEMEL_WERROR}>>:-Werror>")
endif()

# src/platform.h decides which rows the table has, so ask it which folder to build.
include(CheckSymbolExists)
set(folders src ref simd/portable)
if(NOT GEMEL_PORTABLE)
  check_symbol_exists(GEMEL_X86 ${PROJECT_SOURCE_DIR}/src/platform.h GEMEL_HAS_X86)
  check_symbol_exists(GEMEL_AARCH64 ${PROJECT_SOURCE_DIR}/src/platform.h GEMEL_HAS_AARCH64)
  if(GEMEL_HAS_X86)
    list(APPEND folders simd/x86)
  elseif(GEMEL_HAS_AARCH64)
    list(APPEND folders simd/arm)
  endif()
endif()
list(TRANSFORM folders APPEND /*.c)
file(GLOB sources CONFIGURE_DEPENDS ${folders})

add_library(gemel_objects OBJECT ${sources})
set_target_properties(gemel_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(gemel_objects PRIVATE include src)
target_compile_definitions(gemel_objects PRIVATE
  $<$<BOOL:${GEMEL_PORTABLE}>:GEMEL_PORTABLE> $<$<BOOL:${GEMEL_SIMDE}>:GEMEL_SIMDE>)
if(GEMEL_SIMDE)
  target_compile_options(gemel_objects PRIVATE -mavx2 -Wno-psabi)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # Lets one public call inline another.
  target_compile_options(gemel_objects PRIVATE $<$<COMPILE_LANGUAGE:C>:-fno-semantic-interposition>)
endif()

add_library(gemel SHARED $<TARGET_OBJECTS:gemel_objects>)
if(SKBUILD)
  install(TARGETS gemel LIBRARY DESTINATION gemel)
  return()
endif()

add_library(gemel_static STATIC $<TARGET_OBJECTS:gemel_objects>)
set_target_properties(gemel PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
set_target_properties(gemel_static PROPERTIES OUTPUT_NAME gemel)
include(GNUInstallDirs)
foreach(library gemel gemel_static)
  add_library(gemel::${library} ALIAS ${library})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
include(cmake/install.cmake)

if(GEMEL_DEVELOPER)
  add_subdirectory(bench)
  add_subdirectory(tests/c)
endif()

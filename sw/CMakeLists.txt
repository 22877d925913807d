cmake_minimum_required(VERSION 3.20)

file(STRINGS include/gemel/base.h version REGEX "define GEMEL_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(gemel VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_PROJECT_NAME}" gemel gemel_is_top_level)
option(GEMEL_SMALL "One compact kernel for each primitive, for firmware" OFF)
option(GEMEL_PORTABLE "Leave out the SIMD kernels" OFF)
option(GEMEL_SIMDE "Emulate AVX-512 and GFNI with SIMDe on AVX2, to test those kernels" OFF)
set(GEMEL_CUDA OFF CACHE STRING "Add the GPU back ends: OFF, ON, or EMULATED to test them on the host")
option(GEMEL_OPENSSL "Build the OpenSSL 3 provider" OFF)
option(GEMEL_INSTALL "Add the library to `cmake --install`" ${gemel_is_top_level})
option(GEMEL_WERROR "Treat warnings as errors" OFF)
option(GEMEL_DEVELOPER "Offer the targets of the tests" OFF)
set(GEMEL_BENCH "" CACHE PATH "A folder of benchmarks to build beside the library")

include(GNUInstallDirs)
include(cmake/flags.cmake)
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)

# Each file compiles for every CPU: src/platform.h decides which kernels are left in.
file(GLOB sources CONFIGURE_DEPENDS src/*.c ref/*.c simd/*/*.c)
add_library(gemel_objects OBJECT ${sources})
set_target_properties(gemel_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ${has_shared_libraries} C_VISIBILITY_PRESET hidden)
target_include_directories(gemel_objects PRIVATE include src)
target_compile_definitions(gemel_objects PRIVATE
  $<$<BOOL:${GEMEL_PORTABLE}>:GEMEL_PORTABLE> $<$<BOOL:${GEMEL_SIMDE}>:GEMEL_SIMDE>)
if(GEMEL_SIMDE)
  target_compile_options(gemel_objects PRIVATE -mavx2 -Wno-psabi)
endif()

if(GEMEL_CUDA)
  include(cuda/cuda.cmake)
endif()

if(has_shared_libraries)
  add_library(gemel SHARED $<TARGET_OBJECTS:gemel_objects>)
  target_link_libraries(gemel PRIVATE ${gemel_dependencies})
  if(WIN32 OR CYGWIN)
    include(cmake/exports.cmake)
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Binding a call on its first use saves every register, secrets included, deep in the stack.
    target_link_options(gemel PRIVATE LINKER:-z,now)
  endif()
else()
  add_library(gemel INTERFACE)
  target_link_libraries(gemel INTERFACE gemel_static)
endif()

if(SKBUILD AND gemel_is_top_level)
  # The Python package's wheel. A DLL is a RUNTIME file, and its import library an ARCHIVE.
  install(TARGETS gemel LIBRARY DESTINATION gemel RUNTIME DESTINATION gemel ARCHIVE EXCLUDE_FROM_ALL)
  return()
endif()

add_library(gemel_static STATIC $<TARGET_OBJECTS:gemel_objects>)
target_link_libraries(gemel_static INTERFACE ${gemel_dependencies})
set_target_properties(gemel PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
# Microsoft's tools give the name gemel.lib to the DLL's import library.
if(NOT CMAKE_IMPORT_LIBRARY_SUFFIX STREQUAL CMAKE_STATIC_LIBRARY_SUFFIX)
  set_target_properties(gemel_static PROPERTIES OUTPUT_NAME gemel)
endif()
foreach(library gemel gemel_static)
  add_library(gemel::${library} ALIAS ${library})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

if(GEMEL_INSTALL)
  include(cmake/install.cmake)
endif()
if(GEMEL_OPENSSL)
  add_subdirectory(openssl)
endif()
if(GEMEL_DEVELOPER)
  add_subdirectory(tests/c)
endif()
if(GEMEL_BENCH)
  add_subdirectory(${GEMEL_BENCH} bench)
endif()

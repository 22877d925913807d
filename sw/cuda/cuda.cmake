# Adds the GPU back ends to gemel_objects, and sets what the libraries must link with.
file(GLOB kernels CONFIGURE_DEPENDS cuda/*/*.cu)
file(GLOB host_code CONFIGURE_DEPENDS cuda/host/*.c)
target_sources(gemel_objects PRIVATE ${kernels} ${host_code})
target_compile_definitions(gemel_objects PRIVATE GEMEL_CUDA)

if(GEMEL_CUDA STREQUAL "EMULATED")
  set_source_files_properties(${kernels} PROPERTIES LANGUAGE C)
  target_sources(gemel_objects PRIVATE cuda/emulation/runtime.c)
  set(cuda_headers ${PROJECT_SOURCE_DIR}/cuda/emulation)
else()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
  endif()
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.1)
    message(FATAL_ERROR "GEMEL_CUDA needs CUDA 12.1 or later, not ${CMAKE_CUDA_COMPILER_VERSION}")
  endif()
  set_target_properties(gemel_objects PROPERTIES
    CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}" CUDA_VISIBILITY_PRESET hidden)
  target_compile_options(gemel_objects PRIVATE
    "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${GEMEL_WERROR}>>:--Werror=all-warnings>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--diag-suppress=177>") # shared headers have unused inline functions
  set(cuda_headers ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # Static, so that the library loads on a machine with no CUDA at all.
  find_library(GEMEL_CUDART cudart_static REQUIRED
    HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} ${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/lib)
  set(gemel_dependencies ${GEMEL_CUDART} stdc++ pthread dl rt)
  set(gemel_static_flags "${GEMEL_CUDART} -lstdc++ -lpthread -ldl -lrt")
endif()
target_include_directories(gemel_objects SYSTEM PRIVATE ${cuda_headers})

if(GEMEL_DEVELOPER)
  foreach(job check time)
    file(GLOB parts CONFIGURE_DEPENDS cuda/tests/${job}*.c)
    add_executable(gemel_cuda_${job} EXCLUDE_FROM_ALL ${parts})
    target_include_directories(gemel_cuda_${job} PRIVATE src)
    target_include_directories(gemel_cuda_${job} SYSTEM PRIVATE ${cuda_headers})
    target_compile_definitions(gemel_cuda_${job} PRIVATE GEMEL_CUDA)
    target_link_libraries(gemel_cuda_${job} PRIVATE gemel_static pthread)
  endforeach()
endif()

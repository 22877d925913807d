# Programs for a microcontroller with no C library, which qemu runs as Linux processes.
add_library(bare_runtime STATIC EXCLUDE_FROM_ALL runtime.c string.c)
target_include_directories(bare_runtime SYSTEM PUBLIC include)
target_link_options(bare_runtime INTERFACE -nostdlib LINKER:--gc-sections)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_link_libraries(bare_runtime INTERFACE gcc)
endif()

add_executable(gemel_footprint EXCLUDE_FROM_ALL footprint.c)
target_link_libraries(gemel_footprint PRIVATE gemel_static bare_runtime)

# With a call as its entry point, an image holds all that the call needs, and nothing else.
foreach(call gemel_hight gemel_hight_cmac gemel_lsh gemel_lsh_hmac gemel_lsh_many gemel_sha3 gemel_sha3_hmac)
  add_executable(only_${call} EXCLUDE_FROM_ALL string.c)
  target_link_libraries(only_${call} PRIVATE gemel_static bare_runtime)
  target_link_options(only_${call} PRIVATE LINKER:--entry=${call},--undefined=${call})
  add_dependencies(gemel_footprint only_${call})
endforeach()

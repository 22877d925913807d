add_executable(gemel_test EXCLUDE_FROM_ALL
  main.c bad_calls.c hight.c keccak.c kernels.c kt.c lsh.c secrets.c sponge_lanes.c)
target_link_libraries(gemel_test PRIVATE gemel_static)

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  add_subdirectory(bare)
  target_link_libraries(gemel_test PRIVATE bare_runtime)
endif()

if(GEMEL_OPENSSL)
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)
  add_executable(gemel_evp EXCLUDE_FROM_ALL openssl/evp.c)
  target_link_libraries(gemel_evp PRIVATE gemel_static OpenSSL::Crypto)
  add_dependencies(gemel_evp gemel_provider)
endif()

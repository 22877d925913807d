add_executable(gemel_time EXCLUDE_FROM_ALL time.c jobs.c)
target_link_libraries(gemel_time PRIVATE gemel ${CMAKE_DL_LIBS})

# `make bench-arm` unpacks OpenSSL for the target here.
set(openssl ${PROJECT_BINARY_DIR}/openssl/usr)
file(GLOB libcrypto CONFIGURE_DEPENDS ${openssl}/lib/*/libcrypto.a)
if(libcrypto)
  add_executable(gemel_count EXCLUDE_FROM_ALL count.c jobs.c peer_openssl.c)
  file(GLOB headers ${openssl}/include ${openssl}/include/*-linux-*)
  target_compile_definitions(gemel_count PRIVATE SHA2_ONLY)
  target_include_directories(gemel_count SYSTEM PRIVATE ${headers})
  target_link_libraries(gemel_count PRIVATE gemel_static ${libcrypto})
endif()

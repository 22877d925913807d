# The OpenSSL 3 provider, gemel.so. It holds its own copy of the library.
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
add_library(gemel_provider MODULE provider.c digests.c ciphers.c legacy.c)
set_target_properties(gemel_provider PROPERTIES PREFIX "" OUTPUT_NAME gemel C_VISIBILITY_PRESET hidden)
target_link_libraries(gemel_provider PRIVATE gemel_static OpenSSL::Crypto)
if(APPLE)
  set_target_properties(gemel_provider PROPERTIES SUFFIX .dylib)
elseif(NOT WIN32)
  # Or else a program's own libgemel.so, of any version, would stand in for that copy.
  target_link_options(gemel_provider PRIVATE LINKER:--exclude-libs,ALL)
  # As for the library itself, so that no call is bound while secrets are in the registers.
  target_link_options(gemel_provider PRIVATE LINKER:-z,now)
endif()

if(GEMEL_INSTALL)
  install(TARGETS gemel_provider LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/ossl-modules)
endif()

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER s390x-linux-gnu-gcc)
# So that qemu needs none of the target's libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

cmake_minimum_required(VERSION 3.20)
project(example C)
find_package(gemel 0.1 REQUIRED)

add_executable(shared example.c)
target_link_libraries(shared gemel::gemel)
add_executable(static example.c)
target_link_libraries(static gemel::gemel_static)

# A user's project in C, which has no vendor's package and no GPU compiler.
cmake_minimum_required(VERSION 4.4)
project(user C)

find_package(wavedice 0.1 REQUIRED NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)

add_executable(host_api host_api.c)
set_target_properties(host_api PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(host_api PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(host_api PRIVATE wavedice::generators)

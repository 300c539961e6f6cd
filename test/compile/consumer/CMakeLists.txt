# A user's project whose kernels have a folder of their own, the only one where CUDA is enabled.
cmake_minimum_required(VERSION 4.4)
project(consumer CXX)
add_subdirectory(kernels)
add_library(host OBJECT host.cpp)
set_target_properties(host PROPERTIES CXX_STANDARD 14)
target_link_libraries(host PRIVATE wavedice::wavedice)

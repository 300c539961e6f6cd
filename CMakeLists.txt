cmake_minimum_required(VERSION 4.4)

file(STRINGS include/wavedice/detail/platform/version.hpp version REGEX "VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(wavedice VERSION ${version} DESCRIPTION "Random numbers for HIP and CUDA kernels" LANGUAGES CXX)

add_library(wavedice INTERFACE)
add_library(wavedice::wavedice ALIAS wavedice)
target_include_directories(wavedice INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# CMake refuses a feature of a language that the project has enabled in another folder only.
target_compile_features(wavedice INTERFACE
  $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>
  $<$<BOOL:$<CUDA_COMPILER_ID>>:cuda_std_17>
  $<$<BOOL:$<HIP_COMPILER_ID>>:hip_std_17>)

# Makes the kernel headers of rocRAND, hipRAND and cuRAND resolve to wavedice.
add_library(wavedice_compat INTERFACE)
add_library(wavedice::compat ALIAS wavedice_compat)
target_include_directories(wavedice_compat INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/wavedice/compat>)
target_link_libraries(wavedice_compat INTERFACE wavedice)
include(cmake/search_first.cmake)
wavedice_search_first(wavedice_compat)
include(cmake/generators.cmake)

option(WAVEDICE_INSTALL "Install wavedice with this project" ${PROJECT_IS_TOP_LEVEL})
if(WAVEDICE_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  wavedice_add_generators()
  return()
endif()

include(cmake/package.cmake)

option(BUILD_TESTING "Build the tests" ON)
option(WAVEDICE_BUILD_EXAMPLES "Build the examples" ${BUILD_TESTING})
option(WAVEDICE_BUILD_BENCHMARKS "Build the timings against the vendor's library" OFF)
option(WAVEDICE_REQUIRE_GPU "Fail, not skip, a GPU test that finds no GPU" OFF)
option(WAVEDICE_SHORT_BUILD "Build fewer cases, and do not optimise a GPU program's host code" OFF)
set(WAVEDICE_BACKEND cpu CACHE STRING "Where kernels run: cpu, ptx, amdgcn, cuda or hip")

if(BUILD_TESTING OR WAVEDICE_BUILD_EXAMPLES OR WAVEDICE_BUILD_BENCHMARKS)
  include(cmake/backend.cmake)
  wavedice_add_generators()
  wavedice_use_backend(wavedice_generators)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(tools/quality)
endif()
if(WAVEDICE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(WAVEDICE_BUILD_BENCHMARKS)
  add_subdirectory(benchmark)
endif()
if(BUILD_TESTING AND WAVEDICE_BUILD_BENCHMARKS AND NOT WAVEDICE_BACKEND MATCHES "^(cpu|amdgcn)$")
  add_subdirectory(tools/gpu_bundle)  # last, since it lists the tests of the other directories
endif()

include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/search_first.cmake")
wavedice_search_first(wavedice::compat)

# A project in C or Fortran needs a C++ compiler for wavedice::generators.
if(NOT CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_HIP_COMPILER_LOADED)
  enable_language(CXX)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/generators.cmake")
wavedice_add_generators()

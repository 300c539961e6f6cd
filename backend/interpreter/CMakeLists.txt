find_package(Threads REQUIRED)

add_library(interpreter STATIC approximations.cpp costs.cpp decoder.cpp integer_operations.cpp launch.cpp
  module.cpp operation_table.cpp printf_format.cpp real_operations.cpp runtime.cpp)
set_target_properties(interpreter PROPERTIES CXX_STANDARD 23)
target_compile_options(interpreter PRIVATE -O2 -march=native -ffp-contract=off -fno-math-errno)
target_link_libraries(interpreter PRIVATE Threads::Threads)

if(WAVEDICE_BACKEND STREQUAL "ptx")
  target_include_directories(interpreter SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  set(WAVEDICE_ROCM $ENV{WAVEDICE_ROCM} CACHE PATH "Where scripts/common.sh unpacks ROCm's headers")
  target_include_directories(interpreter SYSTEM PRIVATE ${WAVEDICE_ROCM}/usr/include)
  target_compile_definitions(interpreter PRIVATE __HIP_PLATFORM_AMD__)
endif()

# The samplers are built twice, and tests that are built with strict flags judge both.
foreach(side strict fast_math)
  add_library(${side}_samplers OBJECT samplers.cpp)
  wavedice_use_backend(${side}_samplers)
  # The linker must not merge the two builds' inline functions.
  target_compile_definitions(${side}_samplers PRIVATE SIDE=${side} wavedice=wavedice_${side})
endforeach()

# Each host compiler's optimiser, and its CPU fills, are tested once.
if(WAVEDICE_BACKEND STREQUAL "amdgcn" OR NOT WAVEDICE_SHORT_BUILD)
  set_target_properties(strict_samplers fast_math_samplers PROPERTIES OPTIMISE_HOST ON)
  target_compile_definitions(strict_samplers PRIVATE WITH_FILLS)
  target_compile_definitions(fast_math_samplers PRIVATE WITH_FILLS WITH_EVERY_FLOAT_FILL)
endif()

add_kernel_suite(fast_math_test fast_math_test.cpp)
add_kernel_suite(environment_test environment_test.cpp)
target_link_libraries(environment_test PRIVATE strict_samplers fast_math_samplers)

foreach(target fast_math_test fast_math_samplers)
  if(uses_nvcc)
    target_compile_options(${target} PRIVATE --use_fast_math -Xcompiler=-ffast-math)
  else()
    target_compile_options(${target} PRIVATE -ffast-math)
  endif()
endforeach()
if(NOT uses_nvcc)
  target_link_options(fast_math_test PRIVATE -ffast-math)  # which flushes subnormals to zero
endif()

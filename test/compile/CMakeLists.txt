# What must, and must not, compile.

set(include_root ${PROJECT_SOURCE_DIR}/include)

# These run no code, so the sanitizers would only repeat them.
if(WAVEDICE_BACKEND STREQUAL "cpu" AND NOT sanitized)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_root} ${include_root}/*.hpp)
  list(FILTER headers EXCLUDE REGEX /compat/)
  foreach(header curand_kernel.h curand_philox4x32_x.h hiprand/hiprand_kernel.h rocrand/rocrand_kernel.h)
    list(APPEND headers wavedice/compat/${header})
  endforeach()
  foreach(header IN LISTS headers)
    string(MAKE_C_IDENTIFIER ${header} name)
    file(CONFIGURE OUTPUT alone/${name}.cpp CONTENT
      "#include <hip/hip_runtime.h>\n#include <user_macros.hpp>\n#include <${header}>\n#include <user_macros_stand.hpp>\n")
    list(APPEND alone ${CMAKE_CURRENT_BINARY_DIR}/alone/${name}.cpp)
  endforeach()
  add_library(each_header_alone OBJECT ${alone})
  set_target_properties(each_header_alone PROPERTIES CXX_STANDARD 17)
  target_include_directories(each_header_alone PRIVATE .)
  target_precompile_headers(each_header_alone PRIVATE <hip/hip_runtime.h>)
  target_link_libraries(each_header_alone PRIVATE wavedice_backend wavedice::compat)

  set(compile ${CMAKE_CXX_COMPILER} -std=c++17 -I${include_root})
  function(add_refusal_test name message)
    add_test(NAME refuses_${name} COMMAND
      ${compile} -fsyntax-only -DCASE=${name} ${CMAKE_CURRENT_SOURCE_DIR}/refusals.cpp)
    set_tests_properties(refuses_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${message})
  endfunction()
  add_refusal_test(sobol_without_inverse "this distribution has no inverse CDF")
  add_refusal_test(narrow_engine "need an engine with a full 32- or 64-bit range")
  add_refusal_test(table_in_wrong_memory "this table is in the wrong memory")
  add_refusal_test(lossy_parameters "needs a tensor of integers")
  add_refusal_test(sobol_with_rejection "rejection would break")
  add_refusal_test(inverse_transform_without_inverse "DistributionT has no inverse CDF")
  add_refusal_test(too_few_bits "needs an integer with 32 random bits")
  add_refusal_test(real_label "deleted (member )?function.*fold_in")
  add_test(NAME refuses_nothing_else COMMAND ${compile} -fsyntax-only ${CMAKE_CURRENT_SOURCE_DIR}/refusals.cpp)
  add_refusal_test(sphere_from_one_dimension "needs several dimensions")
  add_refusal_test(keyed_stream "has labels, not subsequences")
  add_refusal_test(real_reseeding "deleted (member )?function.*seed")
  add_refusal_test(vectors_into_floats "values are not single numbers")
  add_refusal_test(floats_into_vectors "single numbers, but the elements are not")
  add_refusal_test(narrowing_fill "narrowing a value could round it")
  foreach(name engine_pointer vendor_state)
    add_refusal_test(${name} "the argument is not an engine")
    set_tests_properties(refuses_${name} PROPERTIES FAIL_REGULAR_EXPRESSION "error:.*error:")
  endforeach()

  add_test(NAME builds_in_a_module COMMAND ${compile} -std=c++20 -fmodules -Wall -Werror
    -c ${CMAKE_CURRENT_SOURCE_DIR}/module.cppm)

  add_test(NAME refuses_mtgp32 COMMAND
    ${compile} -I${include_root}/wavedice/compat -fsyntax-only -DMTGP32 ${CMAKE_CURRENT_SOURCE_DIR}/refusals.cpp)
  set_tests_properties(refuses_mtgp32 PROPERTIES PASS_REGULAR_EXPRESSION "error: wavedice has no MTGP32")

  add_test(NAME refuses_cxx14 COMMAND ${compile} -std=c++14 -E -x c++ ${include_root}/wavedice/detail/array.hpp)
  set_tests_properties(refuses_cxx14 PROPERTIES PASS_REGULAR_EXPRESSION "wavedice needs C")

  add_test(NAME main_header_is_light COMMAND
    ${compile} -fsyntax-only -H -x c++ ${include_root}/wavedice/wavedice.hpp)
  set_tests_properties(main_header_is_light PROPERTIES
    FAIL_REGULAR_EXPRESSION "/c\\+\\+/|intrin\\.h|sobol_numbers|runtime")

  add_test(NAME gpu_fills_need_no_simd COMMAND ${compile} -I${PROJECT_SOURCE_DIR}/backend/cpu
    -DWAVEDICE_HOST_KERNELS -M -x c++ ${include_root}/wavedice/fill_gpu.hpp)
  set_tests_properties(gpu_fills_need_no_simd PROPERTIES
    PASS_REGULAR_EXPRESSION "fill/gpu/" FAIL_REGULAR_EXPRESSION "/simd/|fill/cpu/")

  add_test(NAME main_header_needs_no_exceptions COMMAND ${compile} -I${include_root}/wavedice/compat
    -I${PROJECT_SOURCE_DIR}/backend/cpu -DWAVEDICE_HOST_KERNELS -fsyntax-only -fno-exceptions -fno-rtti
    -include hip/hip_runtime.h ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cpp)

  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  list(FILTER pages EXCLUDE REGEX tutorial)  # whose programs test/tutorial runs
  foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_custom_command(OUTPUT page_${name}.cpp DEPENDS ${page} page.awk VERBATIM
      COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/page.awk ${page} > page_${name}.cpp)
    list(APPEND page_sources page_${name}.cpp)
  endforeach()
  add_library(code_in_docs OBJECT ${page_sources})
  target_include_directories(code_in_docs PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(code_in_docs PRIVATE wavedice_backend)
  target_precompile_headers(code_in_docs PRIVATE page_context.hpp)
  target_compile_options(code_in_docs PRIVATE -O0 -Wno-unused -Wno-shadow)

  add_test(NAME unused_tables_are_left_out COMMAND
    ${compile} -O0 -S -o - ${CMAKE_CURRENT_SOURCE_DIR}/only_mwc128x.cpp)
  set_tests_properties(unused_tables_are_left_out PROPERTIES
    PASS_REGULAR_EXPRESSION "mwc128x_offsets" FAIL_REGULAR_EXPRESSION "xorwow|mrg32k3a|taus_lcg")
endif()

if(WAVEDICE_BACKEND STREQUAL "amdgcn")
  return()  # the rest needs the vendor's linker and libraries
endif()

# Two files that use the same tables, linked with relocatable device code.
wavedice_kernel_executable(two_files_test two_files_first.cpp two_files_second.cpp)
wavedice_use_vendor_runtime(two_files_test)
wavedice_kernel_test(two_files_test)
set_target_properties(two_files_test PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
if(WAVEDICE_BACKEND STREQUAL "hip")
  target_compile_options(two_files_test PRIVATE -fgpu-rdc)
  # The device link reads bitcode, so it needs this compiler's own lld, not the system's.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir
    OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  target_link_options(two_files_test PRIVATE -fgpu-rdc -B${resources}/../../../bin LINKER:-z,noexecstack)
endif()

# Run-time compilation needs no GPU.
if(NOT WAVEDICE_BACKEND STREQUAL "cpu")
  wavedice_kernel_executable(rtc_test rtc_test.cpp)
  if(uses_nvcc)
    find_package(CUDAToolkit REQUIRED)
    target_link_libraries(rtc_test PRIVATE CUDA::nvrtc)
  endif()
  add_test(NAME rtc_test COMMAND rtc_test ${PROJECT_SOURCE_DIR})
endif()

if(uses_nvcc)
  add_test(NAME drop_in_comes_first COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer consumer --build-generator ${CMAKE_GENERATOR}
    --build-options -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=90)
endif()

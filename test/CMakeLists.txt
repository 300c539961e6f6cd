find_package(GTest REQUIRED)
find_package(Boost CONFIG REQUIRED)

string(REGEX MATCH sanitize sanitized "${CMAKE_CXX_FLAGS_RELEASE}")
if(sanitized)
  add_compile_definitions(SANITIZED)
endif()

# Most suites draw from invalid distributions, also where they are not optimised.
add_compile_definitions($<$<NOT:$<BOOL:$<TARGET_PROPERTY:TESTS_CHECKS>>>:WAVEDICE_CHECKS=0>)

# A short build by hipcc runs no kernel. The agreement and golden suites compile every engine,
# distribution and kind of fill, so it leaves out the suites that would compile them again.
if(WAVEDICE_SHORT_BUILD AND WAVEDICE_BACKEND STREQUAL "hip")
  set(is_compile_check ON)
endif()

add_library(test_statistics STATIC support/laws.cpp support/statistics.cpp)
target_link_libraries(test_statistics PUBLIC GTest::gtest PRIVATE Boost::headers)
target_compile_options(test_statistics PRIVATE -O2 -fno-sanitize=all)  # most of a run is spent here
if(NOT WAVEDICE_BACKEND STREQUAL "cuda")  # whose programs may be carried to another machine
  target_compile_options(test_statistics PRIVATE -march=native)
endif()

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PRIVATE GTest::gtest)
wavedice_use_backend(test_main)

function(add_kernel_suite name)
  wavedice_kernel_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_main test_statistics)
  wavedice_kernel_test(${name} --gtest_brief=1)
endfunction()

# On the CPU runner, most suites share a precompiled header. They also go without the library's forced
# inlining, which __OPTIMIZE__ turns on, so each function is compiled once and not once for each call.
# The golden, contraction, CPU fill and environment suites are built as users' programs are.
function(build_quickly name)
  if(WAVEDICE_BACKEND STREQUAL "cpu")
    target_precompile_headers(${name} ${ARGN})
    if(NOT sanitized)
      target_compile_options(${name} PRIVATE -O1 -U__OPTIMIZE__)
    endif()
  endif()
endfunction()
build_quickly(test_main PRIVATE <gtest/gtest.h> <hip/hip_runtime.h> <wavedice/fill.hpp>)

# nvcc has no precompiled headers, and a GPU compiler reads each file twice. So a short build for a GPU
# joins these suites into one file.
function(add_suites group)
  if(is_compile_check)
    return()
  endif()
  if(WAVEDICE_SHORT_BUILD AND NOT WAVEDICE_BACKEND STREQUAL "cpu")
    list(TRANSFORM ARGN REPLACE .+ "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0_test.cpp\"\n" OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    file(CONFIGURE OUTPUT ${group}.cpp CONTENT ${text})
    add_kernel_suite(${group}_test ${CMAKE_CURRENT_BINARY_DIR}/${group}.cpp)
    target_compile_options(${group}_test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-shadow>)
    wavedice_forbid_scratch(${group}_test)
    return()
  endif()
  foreach(suite IN LISTS ARGN)
    add_kernel_suite(${suite}_test ${suite}_test.cpp)
    wavedice_forbid_scratch(${suite}_test)
    build_quickly(${suite}_test REUSE_FROM test_main)
  endforeach()
endfunction()

# nvcc cannot join a file that is inside namespace support with one that only uses it.
add_suites(basics engine known_answers sobol sampler transform poisson discrete)
add_suites(host_engines functor uniform)  # which turn off a warning of nvcc's
add_suites(samplers continuous counts distribution_list owen stream)
add_suites(fills fill in_place tensor mask test_data permutation rounding)
add_suites(safety limits cached_values schedule generator conventions constexpr)
add_suites(recipes keyed layout tokens point compound quantile)
add_kernel_suite(io_test io_test.cpp)
build_quickly(io_test REUSE_FROM test_main)
add_kernel_suite(large_templates_test large_templates_test.cpp)  # whose arrays are in scratch memory
build_quickly(large_templates_test REUSE_FROM test_main)

wavedice_kernel_executable(golden_test golden_test.cpp)
wavedice_kernel_test(golden_test)

if(NOT is_compile_check)
  add_subdirectory(environment)
endif()

add_kernel_suite(checks_test checks_test.cpp)
target_compile_definitions(checks_test PRIVATE WAVEDICE_CHECKS)
add_kernel_suite(debug_checks_test checks_test.cpp)
set_target_properties(checks_test debug_checks_test PROPERTIES TESTS_CHECKS ON)
if(uses_nvcc)
  target_compile_options(debug_checks_test PRIVATE -G -Xcompiler=-U__OPTIMIZE__)
else()
  target_compile_options(debug_checks_test PRIVATE -U__OPTIMIZE__)
endif()

# Portable values must survive a compiler that contracts every product it can. The AMD presets bring Clang.
if(NOT uses_nvcc)
  add_executable(contraction_test contraction_test.cpp)
  target_compile_options(contraction_test PRIVATE -O3 -march=native -ffp-contract=fast)
  target_link_libraries(contraction_test PRIVATE wavedice::wavedice GTest::gtest_main)
  add_test(NAME contraction_test COMMAND contraction_test --gtest_brief=1)
endif()

# The CPU fill goes through each back end's compiler, as it does in a user's kernel file.
wavedice_kernel_executable(cpu_fill_test cpu_fill_test.cpp narrow_float_test.cpp)
target_link_libraries(cpu_fill_test PRIVATE GTest::gtest_main)
set_target_properties(cpu_fill_test PROPERTIES OPTIMISE_HOST ON)
add_test(NAME cpu_fill_test COMMAND cpu_fill_test --gtest_brief=1)

if(uses_nvcc)
  wavedice_kernel_executable(thrust_test thrust_test.cpp)
  wavedice_use_vendor_runtime(thrust_test)
  target_link_libraries(thrust_test PRIVATE GTest::gtest_main)
  add_test(NAME thrust_test COMMAND thrust_test --gtest_brief=1)
endif()

if(WAVEDICE_BACKEND STREQUAL "cpu")
  find_package(OpenMP REQUIRED)
  target_link_libraries(cpu_fill_test PRIVATE OpenMP::OpenMP_CXX)

  # The second file is compiled as nvcc's --default-stream per-thread would compile it.
  add_library(per_thread_launches OBJECT default_stream/launches.cpp)
  wavedice_use_backend(per_thread_launches)
  target_compile_definitions(per_thread_launches PRIVATE HIP_API_PER_THREAD_DEFAULT_STREAM)
  add_kernel_suite(default_stream_test default_stream/default_stream_test.cpp default_stream/launches.cpp)
  target_link_libraries(default_stream_test PRIVATE per_thread_launches)
  foreach(target per_thread_launches default_stream_test)
    target_compile_options(${target} PRIVATE -O0)  # so that the linker gets every function
  endforeach()

  add_executable(host_test planted_faults_test.cpp random123_test.cpp)
  target_link_libraries(host_test PRIVATE wavedice::wavedice test_statistics GTest::gtest_main)
  add_test(NAME host_test COMMAND host_test --gtest_brief=1)
endif()

if(NOT WAVEDICE_BACKEND STREQUAL "cpu")
  add_subdirectory(device)
endif()
add_subdirectory(compat)
add_subdirectory(compile)
add_subdirectory(tutorial)
add_subdirectory(generators)

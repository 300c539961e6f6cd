# Builds one HIP source for the back end that WAVEDICE_BACKEND names.

# The cuda back end is exempt, since nvcc 13 takes no GCC above 15.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   AND NOT WAVEDICE_BACKEND STREQUAL "cuda")
  message(FATAL_ERROR "The tests and examples need GCC 16. To install the headers alone, set BUILD_TESTING=OFF.")
endif()

# Kernels are C++17, the oldest standard that the headers promise. The CPU back end takes the newest.
if(NOT WAVEDICE_BACKEND STREQUAL "cpu")
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_STANDARD 23 CACHE STRING "The C++ standard of the CPU back end")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wconversion>")

add_library(wavedice_backend INTERFACE)
target_link_libraries(wavedice_backend INTERFACE wavedice::wavedice)
target_include_directories(wavedice_backend INTERFACE ${PROJECT_SOURCE_DIR}/backend)

string(REGEX MATCH "^(cuda|ptx)$" uses_nvcc ${WAVEDICE_BACKEND})
string(REGEX MATCH "^(amdgcn|ptx)$" is_interpreted ${WAVEDICE_BACKEND})

if(WAVEDICE_BACKEND STREQUAL "cpu")
  find_package(Threads REQUIRED)
  target_include_directories(wavedice_backend INTERFACE ${PROJECT_SOURCE_DIR}/backend/cpu)
  target_compile_definitions(wavedice_backend INTERFACE WAVEDICE_HOST_KERNELS)
  target_link_libraries(wavedice_backend INTERFACE Threads::Threads)
elseif(uses_nvcc)
  set(CMAKE_CUDA_STANDARD 17)
  enable_language(CUDA)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
  target_include_directories(wavedice_backend INTERFACE ${PROJECT_SOURCE_DIR}/backend/cuda)
elseif(WAVEDICE_BACKEND STREQUAL "hip")
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)  # HIP 5.2's package asks for policies that CMake 4 has dropped
  find_package(hip REQUIRED)
  target_link_libraries(wavedice_backend INTERFACE hip::device)
elseif(WAVEDICE_BACKEND STREQUAL "amdgcn")
  set(WAVEDICE_AMD_TARGET gfx942 CACHE STRING "The GPU whose IR the amdgcn back end runs")
else()
  message(FATAL_ERROR "WAVEDICE_BACKEND is '${WAVEDICE_BACKEND}'; it must be cpu, ptx, amdgcn, cuda or hip")
endif()

if(is_interpreted)
  add_subdirectory(backend/interpreter)
  target_compile_definitions(wavedice_backend INTERFACE INTERPRETED_DEVICE)
  target_compile_options(wavedice_backend INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:--no-compress>)
  target_link_libraries(wavedice_backend INTERFACE
    $<$<NOT:$<BOOL:$<TARGET_PROPERTY:NEEDS_VENDOR_RUNTIME>>>:interpreter>)
  set(CMAKE_CUDA_RUNTIME_LIBRARY $<IF:$<BOOL:$<TARGET_PROPERTY:NEEDS_VENDOR_RUNTIME>>,Static,None>)
endif()

if(WAVEDICE_SHORT_BUILD)
  add_compile_definitions(SHORT_BUILD)
  set(unoptimised $<NOT:$<BOOL:$<TARGET_PROPERTY:OPTIMISE_HOST>>>)
  if(uses_nvcc)
    set(CMAKE_CUDA_FLAGS_RELEASE "")
    add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:$<IF:${unoptimised},-O0,-O1>>)
  elseif(NOT WAVEDICE_BACKEND STREQUAL "cpu")
    target_compile_options(wavedice_backend INTERFACE "$<${unoptimised}:SHELL:-Xarch_host -O0>")
  endif()
endif()

function(wavedice_use_amd_compiler target clang_version gpu)
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER
    "${PROJECT_SOURCE_DIR}/backend/interpreter/compile_for_amd.py;${clang_version};${gpu}")
endfunction()

function(wavedice_use_backend target)
  target_link_libraries(${target} PRIVATE wavedice_backend)
  if(uses_nvcc)
    get_target_property(sources ${target} SOURCES)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CUDA)
  elseif(WAVEDICE_BACKEND STREQUAL "amdgcn")
    wavedice_use_amd_compiler(${target} 22 ${WAVEDICE_AMD_TARGET})
  endif()
endfunction()

function(wavedice_kernel_executable name)
  add_executable(${name} ${ARGN})
  wavedice_use_backend(${name})
endfunction()

# For a program that needs more of the runtime than the interpreter has. The ptx back end links it as
# the cuda one does, so its kernels do not run.
function(wavedice_use_vendor_runtime name)
  set_target_properties(${name} PROPERTIES NEEDS_VENDOR_RUNTIME ON)
endfunction()

# No kernel of the program may use scratch (local) memory. With hipcc, a test reads the sizes from the
# kernels' MessagePack metadata.
function(wavedice_forbid_scratch name)
  if(uses_nvcc)
    target_compile_options(${name} PRIVATE -Xptxas=--warn-on-local-memory-usage,--warning-as-error)
  elseif(WAVEDICE_BACKEND STREQUAL "amdgcn")
    target_compile_options(${name} PRIVATE --forbid-scratch)
  elseif(WAVEDICE_BACKEND STREQUAL "hip")
    add_test(NAME ${name}_has_no_scratch COMMAND
      ${CMAKE_COMMAND} -E env LC_ALL=C grep -aoP "private_segment_fixed_size[^\\x00]?" $<TARGET_FILE:${name}>)
    set_tests_properties(${name}_has_no_scratch PROPERTIES FAIL_REGULAR_EXPRESSION "_size[^\n]")
  endif()
endfunction()

# Programs that find no GPU exit with 77.
function(wavedice_kernel_test name)
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
  set_target_properties(${name} PROPERTIES TEST_ARGUMENTS "${ARGN}")  # for tools/gpu_bundle
  if(NOT WAVEDICE_REQUIRE_GPU)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

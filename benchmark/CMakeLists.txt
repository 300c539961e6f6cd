if(WAVEDICE_BACKEND STREQUAL "cpu")
  # rocRAND's device functions run on the host, with HIP's real headers in place of the CPU runner.
  find_package(benchmark REQUIRED)
  set(where host)
else()
  set(where gpu)
endif()

add_library(vendor_cases OBJECT ${where}_cases.cpp)
add_library(drop_in_cases OBJECT ${where}_cases.cpp)
target_link_libraries(drop_in_cases PRIVATE wavedice::compat)
add_executable(${where}_timings ${where}_timings.cpp)
target_link_libraries(${where}_timings PRIVATE vendor_cases drop_in_cases)

foreach(target vendor_cases drop_in_cases ${where}_timings)
  if(where STREQUAL "gpu")
    wavedice_use_backend(${target})
  else()
    target_compile_definitions(${target} PRIVATE __HIP_PLATFORM_AMD__)
    target_link_libraries(${target} PRIVATE wavedice::wavedice benchmark::benchmark)
    # rocRAND copies state fields that it has not set.
    target_compile_options(${target} PRIVATE
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")
  endif()
endforeach()

if(where STREQUAL "host")
  target_sources(host_timings PRIVATE host_fills.cpp)
else()
  wavedice_kernel_executable(gpu_fill_timings gpu_fill_timings.cpp)
  if(WAVEDICE_BACKEND STREQUAL "cuda")
    find_package(CUDAToolkit REQUIRED)
    target_link_libraries(gpu_fill_timings PRIVATE CUDA::curand)
  else()
    target_link_libraries(gpu_fill_timings PRIVATE rocrand)
    # rocRAND 5.3 otherwise warns that it has no assembly for the target.
    target_compile_definitions(gpu_fill_timings PRIVATE ROCRAND_DISABLE_INLINE_ASM)
  endif()
endif()

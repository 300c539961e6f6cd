add_library(our_host_api STATIC ours.cpp)
target_link_libraries(our_host_api PUBLIC wavedice::wavedice wavedice::generators ${CMAKE_DL_LIBS})
if(sanitized)  # The tests call the C functions with an int for an enumeration, as C may.
  target_compile_options(our_host_api INTERFACE -fno-sanitize=function)
endif()

# These run only on the host. The device suite compares each GPU compiler's host code with its kernels.
if(WAVEDICE_BACKEND STREQUAL "cpu")
  add_executable(generators_host_test vendor_test.cpp behaviour_test.cpp)
  target_link_libraries(generators_host_test PRIVATE our_host_api GTest::gtest_main)
  add_test(NAME generators_host_test COMMAND generators_host_test --gtest_brief=1)
endif()

add_kernel_suite(generators_device_test device_test.cpp)
target_link_libraries(generators_device_test PRIVATE our_host_api)
wavedice_forbid_scratch(wavedice_generators)

# What a GPU compiler's own code gives, against the host's.

function(add_agreement_suite name)
  add_kernel_suite(${name} agreement_test.cpp)
  target_link_libraries(${name} PRIVATE wavedice::compat)
  wavedice_forbid_scratch(${name})
endfunction()

add_agreement_suite(agreement_test)

if(is_interpreted)
  add_kernel_suite(interpreter_test interpreter_test.cpp)
endif()

if(WAVEDICE_BACKEND STREQUAL "amdgcn")
  set(WAVEDICE_MORE_AMD_BUILDS 22:gfx90a 22:gfx950 22:gfx1100 22:gfx1201 19:gfx942 CACHE STRING
    "Further versions of Clang and GPUs, for which the agreement suite is built and run")
  foreach(build IN LISTS WAVEDICE_MORE_AMD_BUILDS)
    string(REPLACE : _ name clang${build}_agreement_test)
    string(REPLACE : ";" build ${build})
    add_agreement_suite(${name})
    wavedice_use_amd_compiler(${name} ${build})
  endforeach()
endif()

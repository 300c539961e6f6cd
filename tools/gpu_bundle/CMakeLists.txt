# Writes what `run` reads: parts.txt, the programs in the order in which they start, and build.json.
# Every test that has the name of a program is a part, unless it is excluded here.

# These need NVRTC and the checkout, or launch no kernel.
set(excluded_tests rtc_test cpu_fill_test io_test contraction_test compat_host_first_test compat_host_last_test)

function(collect_tests directory output_variable)
  get_property(tests DIRECTORY ${directory} PROPERTY TESTS)
  get_property(subdirectories DIRECTORY ${directory} PROPERTY SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    collect_tests(${subdirectory} nested_tests)
    list(APPEND tests ${nested_tests})
  endforeach()
  set(${output_variable} ${tests} PARENT_SCOPE)
endfunction()

# add_part(PROGRAM TIMEOUT_SECONDS [EXCLUSIVE] [ARGUMENTS ...] [QUICK_ARGUMENTS ...])
# An exclusive part runs alone. Both lists of arguments default to those of wavedice_kernel_test. A
# program that this build lacks, or that is already a part, is ignored.
function(add_part program timeout_seconds)
  cmake_parse_arguments(PARSE_ARGV 2 part EXCLUSIVE "" "ARGUMENTS;QUICK_ARGUMENTS")
  if(NOT TARGET ${program} OR program IN_LIST added_programs)
    return()
  endif()
  get_property(test_arguments TARGET ${program} PROPERTY TEST_ARGUMENTS)
  foreach(keyword ARGUMENTS QUICK_ARGUMENTS)
    if(NOT DEFINED part_${keyword} AND NOT keyword IN_LIST part_KEYWORDS_MISSING_VALUES)
      set(part_${keyword} ${test_arguments})
    endif()
    list(JOIN part_${keyword} " " part_${keyword})
  endforeach()
  set(mode shared)
  if(part_EXCLUSIVE)
    set(mode exclusive)
  endif()
  list(APPEND added_programs ${program})
  string(APPEND manifest "${program}|${mode}|${timeout_seconds}|${part_ARGUMENTS}|${part_QUICK_ARGUMENTS}\n")
  return(PROPAGATE added_programs manifest)
endfunction()

set(timing EXCLUSIVE QUICK_ARGUMENTS --quick)
add_part(golden_test 40)
add_part(agreement_test 40)
add_part(kernel_timings 40 ${timing})
add_part(gpu_fill_timings 60 ${timing})
add_part(recipe_timings 20 ${timing})

add_part(sweep 100 ARGUMENTS 1)
add_part(asian_convergence 100 ARGUMENTS)
collect_tests(${PROJECT_SOURCE_DIR} tests)
list(REMOVE_ITEM tests ${excluded_tests} asian_option)
foreach(test IN LISTS tests)
  add_part(${test} 100)
endforeach()

add_part(asian_option 20 EXCLUSIVE ARGUMENTS --all-engines 67108864)
add_part(generators_gpu_timings 40 ${timing})
add_part(gpu_timings 90 ${timing})

if(uses_nvcc)
  set(compiler "nvcc ${CMAKE_CUDA_COMPILER_VERSION}")
else()
  set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
endif()
file(CONFIGURE OUTPUT parts.txt CONTENT "${manifest}")
# `stage` fills in the commit, which can change after CMake has run.
file(CONFIGURE OUTPUT build.json CONTENT
  [[{"version": "@PROJECT_VERSION@", "commit": "COMMIT", "backend": "@WAVEDICE_BACKEND@", "compiler": "@compiler@"}
]])

if(WAVEDICE_BACKEND STREQUAL "ptx")
  find_package(CUDAToolkit REQUIRED)
  add_test(NAME gpu_bundle_test COMMAND
    ${CMAKE_CURRENT_SOURCE_DIR}/bundle_test.py ${PROJECT_BINARY_DIR} $<TARGET_FILE:CUDA::curand>)
endif()

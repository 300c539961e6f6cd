# Builds and runs the programs of docs/tutorial.md, which holds the only copy of them.
set(page ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
set(programs first_kernel kept_states fills several_gpus)  # in the page's order
list(LENGTH programs count)

set(number 0)
foreach(program IN LISTS programs)
  math(EXPR number "${number} + 1")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/page_tutorial_${program}.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${page} program.awk VERBATIM
    COMMAND awk -v wanted=${number} -v expected=${count} -v source=${source}
      -f ${CMAKE_CURRENT_SOURCE_DIR}/program.awk ${page})
  wavedice_kernel_executable(tutorial_${program} ${source})
  wavedice_kernel_test(tutorial_${program})
endforeach()

function(add_grid_test program first_arguments second_arguments)
  set(name tutorial_${program}_matches_on_two_grids)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tutorial_${program}>
    -DFIRST_ARGUMENTS=${first_arguments} -DSECOND_ARGUMENTS=${second_arguments}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/compare_runs.cmake)
  if(NOT WAVEDICE_REQUIRE_GPU)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# The first grid has a thread for each item, and the second has 3 blocks. The walk runs in 1 launch, and
# then in 8 of 25 steps, an odd count that leaves a cached value. The other two programs only call fills,
# which choose their own grids; several_gpus compares three splits of its array.
add_grid_test(first_kernel 256 3)
add_grid_test(kept_states "16 1" "3 8")

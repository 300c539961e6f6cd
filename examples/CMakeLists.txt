wavedice_kernel_executable(asian_option asian_option.cpp)
wavedice_kernel_executable(dropout dropout.cpp)

option(WAVEDICE_BUILD_MPI_EXAMPLE "Build the example that needs MPI" OFF)
if(WAVEDICE_BUILD_MPI_EXAMPLE)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED)
  add_executable(mpi_shards mpi_shards.cpp)
  target_link_libraries(mpi_shards PRIVATE wavedice::wavedice MPI::MPI_CXX)
endif()

if(NOT BUILD_TESTING)
  return()
endif()

wavedice_forbid_scratch(asian_option)
wavedice_kernel_test(asian_option 65536)
wavedice_forbid_scratch(dropout)
wavedice_kernel_test(dropout)

if(WAVEDICE_BUILD_MPI_EXAMPLE)
  # The options are Open MPI's: all ranks share this machine's memory, however few its cores.
  foreach(ranks 1 2 3)
    add_test(NAME mpi_${ranks}_ranks COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} --oversubscribe
      --allow-run-as-root --mca btl self,vader --mca plm_rsh_agent false $<TARGET_FILE:mpi_shards> ${ranks}.bin)
    set_tests_properties(mpi_${ranks}_ranks PROPERTIES FIXTURES_SETUP shards RESOURCE_LOCK mpi TIMEOUT 120)
  endforeach()
  foreach(ranks 2 3)
    add_test(NAME mpi_${ranks}_ranks_match_one COMMAND ${CMAKE_COMMAND} -E compare_files 1.bin ${ranks}.bin)
    set_tests_properties(mpi_${ranks}_ranks_match_one PROPERTIES FIXTURES_REQUIRED shards)
  endforeach()
endif()

# Fails unless PROGRAM succeeds and prints the same output with FIRST_ARGUMENTS and SECOND_ARGUMENTS.
# Exits with status 77 if PROGRAM does, which means that it found no GPU.
cmake_minimum_required(VERSION 4.4)

foreach(run FIRST SECOND)
  separate_arguments(arguments UNIX_COMMAND "${${run}_ARGUMENTS}")
  execute_process(COMMAND ${PROGRAM} ${arguments} RESULT_VARIABLE status OUTPUT_VARIABLE ${run}_output)
  message("With arguments '${${run}_ARGUMENTS}': ${${run}_output}")
  if(status EQUAL 77)
    cmake_language(EXIT 77)
  elseif(NOT status EQUAL 0)
    message(FATAL_ERROR "${PROGRAM} exited with status ${status}")
  endif()
endforeach()
if(NOT FIRST_output STREQUAL SECOND_output)
  message(FATAL_ERROR "The two outputs of ${PROGRAM} differ")
endif()

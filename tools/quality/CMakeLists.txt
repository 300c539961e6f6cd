wavedice_kernel_executable(sweep sweep.cpp)
wavedice_kernel_test(sweep 4099)

if(WAVEDICE_BACKEND STREQUAL "cpu" AND NOT WAVEDICE_SHORT_BUILD)
  add_executable(raw_stream raw_stream.cpp)
  target_link_libraries(raw_stream PRIVATE wavedice::wavedice)
  add_test(NAME raw_stream COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-raw-stream $<TARGET_FILE:raw_stream>)

  # Hours of work, so only on request.
  add_custom_target(quality USES_TERMINAL DEPENDS sweep raw_stream COMMAND sweep
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-dieharder $<TARGET_FILE:raw_stream> ${CMAKE_CURRENT_BINARY_DIR}/dieharder)
endif()

# wavedice::generators: the vendors' host APIs as a static library, built only if something links it.
# It is compiled for the GPUs of the first of these that the calling folder has: the CUDA language, the
# HIP language, or hip::device with a Clang. With none, it has the CPU generators alone.
function(wavedice_add_generators)
  if(TARGET wavedice::generators)
    return()
  endif()
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/generators.cpp)
  add_library(wavedice_generators STATIC EXCLUDE_FROM_ALL ${source})
  add_library(wavedice::generators ALIAS wavedice_generators)
  set_target_properties(wavedice_generators PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(wavedice_generators PRIVATE wavedice::wavedice)

  if(CMAKE_CUDA_COMPILER_LOADED)
    set_source_files_properties(${source} PROPERTIES LANGUAGE CUDA)
  elseif(CMAKE_HIP_COMPILER_LOADED)
    set_source_files_properties(${source} PROPERTIES LANGUAGE HIP)
  elseif(TARGET hip::device AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_link_libraries(wavedice_generators PRIVATE hip::device)
  endif()

  # It stands in for a library that is optimised even in a debug build.
  if(NOT MSVC)
    target_compile_options(wavedice_generators PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O2>)
  endif()

  # Its users get the drop-in's headers, but keep their own language standard.
  get_target_property(headers wavedice::compat INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(wavedice_generators INTERFACE ${headers})
  wavedice_search_first(wavedice_generators)
endfunction()

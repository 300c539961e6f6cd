# This does all it can to put cuRAND's own headers first.
enable_language(CUDA)
add_subdirectory(../../../.. wavedice SYSTEM)
add_library(kernel OBJECT kernel.cu)
set_target_properties(kernel PROPERTIES CUDA_STANDARD 14)
target_include_directories(kernel PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_link_libraries(kernel PRIVATE wavedice::compat)

# A user's project. scripts/test-packages copies it out of the checkout, with the main example and
# the CPU runner.
cmake_minimum_required(VERSION 4.4)
project(user CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(wavedice GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(wavedice)
else()
  find_package(wavedice 0.1 REQUIRED NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
endif()

find_package(Threads REQUIRED)
add_executable(asian_option examples/asian_option.cpp)
target_include_directories(asian_option PRIVATE cpu)
target_link_libraries(asian_option PRIVATE wavedice::wavedice Threads::Threads)

add_library(drop_in OBJECT drop_in.cpp)
target_link_libraries(drop_in PRIVATE wavedice::compat)

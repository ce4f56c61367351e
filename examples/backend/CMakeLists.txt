cmake_minimum_required(VERSION 3.18)
project(backend C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# An enclosing project may have brought Ferry already.
if(NOT TARGET ferry::ferry)
    find_package(ferry REQUIRED)
endif()
find_package(Threads REQUIRED)

ferry_add_plugin(threads threads.c)
target_link_libraries(threads PRIVATE Threads::Threads)

cmake_minimum_required(VERSION 3.18)
project(tuning C)

# Kernels get the target's flags, and are slow on a CPU without optimisation.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# An enclosing project may have brought Ferry already.
if(NOT TARGET ferry::ferry)
    find_package(ferry REQUIRED)
endif()

add_executable(tuning main.c)
ferry_add_kernels(tuning transpose.c)
target_link_libraries(tuning PRIVATE ferry::ferry)

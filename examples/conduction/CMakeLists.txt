cmake_minimum_required(VERSION 3.18)
project(conduction C)

# Kernels get the target's flags, and are slow on a CPU without optimisation.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# An enclosing project may have brought Ferry already.
if(NOT TARGET ferry::ferry)
    find_package(ferry REQUIRED)
endif()

add_executable(conduction main.c plate.c problem.c)
ferry_add_kernels(conduction kernels.c)
target_link_libraries(conduction PRIVATE ferry::ferry)

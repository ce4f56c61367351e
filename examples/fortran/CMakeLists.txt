cmake_minimum_required(VERSION 3.20)
project(fortran C Fortran)

# Kernels get the target's flags, and are slow on a CPU without optimisation.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# An enclosing project may have brought Ferry already.
if(NOT TARGET ferry::fortran)
    find_package(ferry REQUIRED)
endif()

add_executable(fortran main.f90 simulation.f90)
ferry_add_fortran_kernels(fortran heat_kernels kernels.c)
target_link_libraries(fortran PRIVATE ferry::fortran)

cmake_minimum_required(VERSION 3.18)
project(ranks C)

# An enclosing project may have brought Ferry already.
if(NOT TARGET ferry::mpi)
    find_package(ferry-mpi REQUIRED)
endif()

add_executable(ranks main.c)
target_link_libraries(ranks PRIVATE ferry::mpi)

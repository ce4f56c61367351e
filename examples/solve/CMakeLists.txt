cmake_minimum_required(VERSION 3.18)
project(solve C)

# An enclosing project may have brought Ferry already.
if(NOT TARGET ferry::matrix)
    find_package(ferry REQUIRED)
endif()

add_executable(solve main.c)
target_link_libraries(solve PRIVATE ferry::matrix)

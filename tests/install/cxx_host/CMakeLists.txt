cmake_minimum_required(VERSION 3.18)
project(cxx_host C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
find_package(ferry REQUIRED)

# Imported headers would count as the system's, whose warnings are hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)

add_library(host OBJECT main.cpp)
ferry_add_kernels(host kernels.c)
target_link_libraries(host PRIVATE ferry::ferry)
foreach(library static shared)
    add_executable(host-${library} $<TARGET_OBJECTS:host>)
    target_link_libraries(host-${library} PRIVATE ferry::${library})
endforeach()

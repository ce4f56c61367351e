# Gives ferry::mpi, ferry::mpi-static and ferry::mpi-shared, and all that find_package(ferry) does.
include(CMakeFindDependencyMacro)
if(NOT TARGET ferry::static)
    find_dependency(ferry HINTS "${CMAKE_CURRENT_LIST_DIR}/../ferry")
endif()
find_dependency(MPI COMPONENTS C)

include("${CMAKE_CURRENT_LIST_DIR}/ferry-mpi-targets.cmake")

if(NOT TARGET ferry::mpi)
    add_library(ferry::mpi INTERFACE IMPORTED)
    target_link_libraries(ferry::mpi INTERFACE
                          ferry::mpi-$<IF:$<BOOL:${BUILD_SHARED_LIBS}>,shared,static>)
endif()

# Gives ferry::ferry, ferry::static, ferry::shared, ferry_add_kernels() and ferry_add_plugin(), and
# where it was built, ferry::matrix, ferry::matrix-static and ferry::matrix-shared.
include(CMakeFindDependencyMacro)
enable_language(C)
find_dependency(OpenMP COMPONENTS C)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/ferry-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FerryKernels.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FerryPlugins.cmake")

# A cross build names one that runs on its own machine.
set(ferry_CC "${FERRY_CC}")
if(NOT CMAKE_CROSSCOMPILING OR NOT FERRY_CC)
    get_target_property(ferry_CC ferry::ferry-cc LOCATION)
endif()
set_property(GLOBAL PROPERTY FERRY_CC "${ferry_CC}")

set(ferry_linkage static)
if(BUILD_SHARED_LIBS)
    set(ferry_linkage shared)
endif()
if(NOT TARGET ferry::ferry)
    add_library(ferry::ferry INTERFACE IMPORTED)
    target_link_libraries(ferry::ferry INTERFACE ferry::${ferry_linkage})
endif()
if(TARGET ferry::matrix-static AND NOT TARGET ferry::matrix)
    add_library(ferry::matrix INTERFACE IMPORTED)
    target_link_libraries(ferry::matrix INTERFACE ferry::matrix-${ferry_linkage})
endif()

# ferry::fortran and ferry_add_fortran_kernels(), for a project that has enabled Fortran.
include("${CMAKE_CURRENT_LIST_DIR}/FerryFortran.cmake")
get_target_property(ferry_headers ferry::static INTERFACE_INCLUDE_DIRECTORIES)
ferry_define_fortran_("${ferry_headers}/ferry/fortran")

# Gives ferry::ferry, ferry::static, ferry::shared, ferry_add_kernels() and ferry_add_plugin().
include(CMakeFindDependencyMacro)
enable_language(C)
find_dependency(OpenMP COMPONENTS C)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/ferry-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FerryKernels.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FerryPlugins.cmake")

get_target_property(ferry_CC ferry::ferry-cc LOCATION)
set_property(GLOBAL PROPERTY FERRY_CC "${ferry_CC}")

if(NOT TARGET ferry::ferry)
    add_library(ferry::ferry INTERFACE IMPORTED)
    if(BUILD_SHARED_LIBS)
        target_link_libraries(ferry::ferry INTERFACE ferry::shared)
    else()
        target_link_libraries(ferry::ferry INTERFACE ferry::static)
    endif()
endif()

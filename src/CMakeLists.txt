add_library(ferry
    runtime/allocations.c runtime/cache.c runtime/device.c runtime/event.c runtime/grid.c
    runtime/launch.c runtime/memory.c runtime/modules.c runtime/queue.c runtime/status.c)
ferry_add_kernels(ferry runtime/fill_kernels.c)
add_library(ferry::ferry ALIAS ferry)
target_include_directories(ferry PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(ferry PUBLIC m PRIVATE OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})
add_subdirectory(backends)

if(FERRY_COMMAND)
    add_subdirectory(sparse)
    add_subdirectory(io)
endif()

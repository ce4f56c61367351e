add_library(ferry runtime/status.c)
add_library(ferry::ferry ALIAS ferry)
target_include_directories(ferry PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(ferry PUBLIC m PRIVATE OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})

if(FERRY_COMMAND)
    add_subdirectory(sparse)
    add_subdirectory(io)
endif()

foreach(kind css js)
    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_${kind}.c)
    add_custom_command(OUTPUT ${embedded}
        COMMAND ${CMAKE_COMMAND} -DNAME=page_${kind} -DFROM=${CMAKE_CURRENT_SOURCE_DIR}/page.${kind}
                -DTO=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
        DEPENDS page.${kind} Embed.cmake VERBATIM)
    list(APPEND assets ${embedded})
endforeach()
add_library(ferry-page-assets STATIC ${assets})
target_link_libraries(ferry-cli PUBLIC ferry-page-assets)

target_sources(ferry-cli PRIVATE
    attention.c curves.c efficiency.c html.c labels.c page.c platforms.c plot.c polybench.c
    portability.c report.c roofline.c spmv.c summary.c tables.c)

ferry_add_test(sorting MANY_KERNELS SLOW KERNELS kernels.c
               SOURCES suite.c sorts.c selections.c segments.c scatters.c refusals.c graphs.c large.c)

ferry_add_test(polybench SOURCES main.c faults.c public_files.c sizes.c tile_boundaries.c
               tunables.c LIBRARIES ferry-cli MANY_KERNELS SLOW)
ferry_add_test(cli-polybench SOURCES command.c LIBRARIES test-invoke)

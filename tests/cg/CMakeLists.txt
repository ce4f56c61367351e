add_library(test-systems STATIC systems.c)
target_link_libraries(test-systems PUBLIC test-support)

ferry_add_test(cg SOURCES cg_test.c LIBRARIES test-systems MANY_KERNELS SLOW)
# PoCL has compiled the products by then.
set_property(TEST cg PROPERTY DEPENDS sparse)

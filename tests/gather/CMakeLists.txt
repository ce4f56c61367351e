ferry_add_test(gather SOURCES gather_test.c)

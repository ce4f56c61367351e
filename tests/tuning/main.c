#include "suite.h"

int main(void)
{
    /* The first forks, which it should do before any device has threads. */
    int failures = test_file();
    failures += test_search() + test_shapes();
    return failures + test_versions() != 0;
}

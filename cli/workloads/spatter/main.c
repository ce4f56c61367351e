/* ferry-spatter: `ferry spatter` as a program of its own, to be linked to under any name. */
#include "command.h"

int main(int argc, char **argv)
{
    return run_workload("spatter", argc, argv);
}

/* ferry-spatter: `ferry spatter` as a program of its own, to be linked to under any name. */
#include "commands/dispatch.h"

int main(int argc, char **argv)
{
    return run_workload("spatter", argc, argv);
}

/* Runs the parts that the arguments name, or all. A missed target is printed, and only a failure or
 * a wrong result changes the exit status. */
#include "parts.h"

#include <stdio.h>
#include <string.h>

#define ENTRY(name) {#name, bench_##name},
static struct {
    char name[32];
    ferry_status (*run)(void);
} parts[] = {EACH_PART(ENTRY)};
enum { PART_COUNT = sizeof parts / sizeof *parts };

static int part_named(const char *name)
{
    for (int p = 0; p < PART_COUNT; p++) {
        if (strcmp(name, parts[p].name) == 0)
            return p;
    }
    return -1;
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int p = 0; p < PART_COUNT; p++)
        for (char *at; (at = strchr(parts[p].name, '_'));)
            *at = '-';
    for (int k = 1; k < argc; k++) {
        if (part_named(argv[k]) < 0) {
            fprintf(stderr, "no part is called \"%s\"; there are", argv[k]);
            for (int p = 0; p < PART_COUNT; p++)
                fprintf(stderr, " %s", parts[p].name);
            fputc('\n', stderr);
            return 2;
        }
    }
    int exit_status = 0;
    for (int k = 0; k < (argc > 1 ? argc - 1 : PART_COUNT); k++) {
        int p = argc > 1 ? part_named(argv[k + 1]) : k;
        printf("== %s\n", parts[p].name);
        if (parts[p].run() != FERRY_OK) {
            fprintf(stderr, "%s: %s\n", parts[p].name, ferry_error());
            exit_status = 1;
        }
    }
    return exit_status;
}

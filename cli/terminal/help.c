#include "help.h"

#include "terminal.h"

#include <stdio.h>
#include <string.h>

void print_overview_start(void)
{
    puts("Usage: ferry COMMAND [FLAG...]\n\n"
         "Measures this machine's devices with kernels written once in C, and checks every\n"
         "result.\n\n"
         "Commands:");
}

void print_overview_line(const command_syntax *syntax)
{
    printf("  %-10s %s\n", syntax->name, syntax->summary);
}

ferry_status print_overview_end(void)
{
    puts("\nExamples:\n"
         "  ferry survey\n"
         "  ferry stream --device all\n"
         "  ferry spmv gen:stencil27:100 --json\n"
         "  ferry tune polybench gemm\n"
         "  ferry matrix info bcsstk13.mtx.gz\n"
         "  ferry spatter -f amg.json\n\n"
         "'ferry COMMAND --help' lists a command's flags; 'ferry --version' gives the version.\n"
         "Exit status: 0 all verified; 1 a wrong result or a device failure; 2 bad usage or\n"
         "input, a size that cannot fit, or an absent device.");
    return flush_output();
}

ferry_status print_version(void)
{
    printf("ferry %s\n", version_text());
    return flush_output();
}

/* A command may describe a shared flag in its own words. */
static bool is_listed(const arguments *given, int place)
{
    for (int earlier = 0; earlier < place; earlier++)
        if (given->flags[earlier]->help &&
            !strcmp(given->flags[earlier]->name, given->flags[place]->name))
            return false;
    return given->flags[place]->help;
}

ferry_status print_command_help(const arguments *given)
{
    const command_syntax *syntax = given->syntax;
    printf("Usage: ferry %s [FLAG...]%s%s\n\n%s.\n\n%s\nFlags:\n", syntax->name,
           syntax->operands ? " " : "", syntax->operands ? syntax->operands : "", syntax->summary,
           syntax->description);
    for (int place = 0; place < given->flag_count; place++) {
        const flag *each = given->flags[place];
        if (!is_listed(given, place))
            continue;
        char letter[] = {'-', each->letter, ',', 0};
        short_text spelling = format_text("%s %s", each->name, each->value ? each->value : "");
        printf("  %3s --%-23s %s\n", each->letter ? letter : "", spelling.text, each->help);
    }
    printf("\nExamples:\n%s", syntax->examples);
    return flush_output();
}

#include "actions.h"

#include "action.h"
#include "terminal/help.h"

#include <string.h>

const command_syntax matrix_syntax = {
    .name = "matrix",
    .operands = "ACTION ...",
    .summary = "Describe, convert and generate sparse matrices",
    .description = "Actions, each with its own --help:\n"
                   "  info MATRIX...      Row statistics and a picture of the pattern\n"
                   "  convert IN OUT      One file to another format, or many into a folder\n"
                   "  generate SPEC OUT   A synthetic matrix, as a file\n",
    .examples = "  ferry matrix info bcsstk13.mtx.gz\n"
                "  ferry matrix convert bcsstk13.tar.gz bcsstk13.bin2\n"
                "  ferry matrix generate gen:stencil27:100 stencil.mtx.zst\n",
};

static const struct {
    const char *name;
    const command_syntax *syntax;
    ferry_status (*run)(const arguments *given, int *exit_status);
} actions[] = {{"info", &info_syntax, run_info},
               {"convert", &convert_syntax, run_convert},
               {"generate", &generate_syntax, run_generate}};

ferry_status matrix_command(int argc, char **argv, int *exit_status)
{
    arguments given;
    for (size_t k = 0; argc > 1 && k < sizeof actions / sizeof *actions; k++) {
        if (strcmp(argv[1], actions[k].name) != 0)
            continue;
        FERRY_TRY(parse_arguments(actions[k].syntax, NULL, argc - 1, argv + 1, &given));
        return flag_text(&given, "help") ? print_command_help(&given)
                                         : actions[k].run(&given, exit_status);
    }
    if (argc > 1 && argv[1][0] != '-')
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "unknown action '%s'; 'ferry matrix' takes info, convert or generate",
                          argv[1]);
    if (parse_arguments(&matrix_syntax, NULL, argc, argv, &given) == FERRY_OK &&
        flag_text(&given, "help"))
        return print_command_help(&given);
    return ferry_fail(FERRY_ERROR_ARGUMENT,
                      "info, convert or generate must come first; see 'ferry matrix --help'");
}

#include "of_workloads.h"

#include <string.h>

static const struct {
    const char *flag;
    file_kind kind;
} outputs[] = {{"--results", KIND_RESULTS}, {"--output", KIND_VECTOR}, {"--save", KIND_BLOCKS}};

static bool names_files(const char *placeholder)
{
    return placeholder && (strstr(placeholder, "FILE") || strstr(placeholder, "SUITE") ||
                           strstr(placeholder, "MATRIX"));
}

static ferry_status claim_flag(const flag *each, const char *path, file_claims *claims)
{
    for (size_t k = 0; k < sizeof outputs / sizeof *outputs; k++) {
        if (!strcmp(each->name, outputs[k].flag + strlen("--"))) {
            FERRY_TRY(claim_output(claims, outputs[k].flag, path, outputs[k].kind));
            return check_writable(path);
        }
    }
    return claim_input(claims, "the file", path);
}

ferry_status check_workload_files(const arguments *given, const char *tuning_path,
                                  file_claims *claims)
{
    FERRY_TRY(claim_input(claims, "the tuning file", tuning_path));
    for (int k = 0; k < given->operand_count && names_files(given->syntax->operands); k++)
        FERRY_TRY(claim_input(claims, "the file", given->operands[k]));
    for (int k = 0; k < given->flag_count; k++)
        if (names_files(given->flags[k]->value))
            FERRY_TRY(claim_flag(given->flags[k], given->values[k], claims));
    return check_claims(claims);
}

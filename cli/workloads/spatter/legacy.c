#include "legacy.h"

#include "terminal/terminal.h"

#include <string.h>

typedef enum { IGNORED, REFUSED, REFUSED_ABOVE_1 } action;

static const struct {
    const char *name;
    action what;
    const char *reason;
} forms[] = {
    {"morton", REFUSED_ABOVE_1, "Spatter 1.x's Morton order is not supported"},
    {"hilbert", REFUSED_ABOVE_1, "Spatter 1.x's Hilbert order is not supported"},
    {"stride", REFUSED, "Spatter 1.x's stride kernel is not supported; use UNIFORM:length:stride"},
    {"roblock", IGNORED, "it only shapes a Morton or Hilbert order"},
    {"papi", IGNORED, "Ferry reads no hardware counters"},
    {"validate", IGNORED, "every config is verified"},
    {"verbose", IGNORED, "--verbosity has taken its place"},
    {"vector-len", IGNORED, "the device sets the width of vectors"},
    {"op", IGNORED, "it has no effect in Spatter either"},
    {"interactive", IGNORED, "--backend chooses the device"},
    {"cl-platform", IGNORED, "--backend chooses the device"},
    {"cl-device", IGNORED, "--backend chooses the device"},
    {"kernel-file", IGNORED, "the kernels are built in"},
};

bool spatter_can_ignore(const char *name, bool is_0_or_1, const char **reason)
{
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++) {
        if (strcmp(name, forms[k].name) != 0)
            continue;
        bool is_identity = forms[k].what == REFUSED_ABOVE_1 && is_0_or_1;
        *reason = is_identity ? "that is the plain order" : forms[k].reason;
        return is_identity || forms[k].what == IGNORED;
    }
    return true;
}

ferry_status spatter_check_legacy_flags(const arguments *given)
{
    const char *help = flag_text(given, "help");
    if (help && (*help || given->operand_count))
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "-h takes no value; Spatter 1.x's -h is now -u (--pattern-scatter)");
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++) {
        const char *name = forms[k].name, *text = flag_text(given, name), *reason = "";
        if (!text)
            continue;
        if (!spatter_can_ignore(name, !strcmp(text, "0") || !strcmp(text, "1"), &reason))
            return ferry_fail(FERRY_ERROR_ARGUMENT, "--%s: %s", name, reason);
        print_warning("--%s: ignored, since %s", name, reason);
    }
    for (int k = 0; k < given->operand_count; k++)
        print_warning("'%.200s': ignored, since it belongs to no flag", given->operands[k]);
    return FERRY_OK;
}

const char *spatter_file_in_pattern(const char *text)
{
    static const char prefix[] = "FILE=";
    return text && !strncmp(text, prefix, strlen(prefix)) ? text + strlen(prefix) : NULL;
}

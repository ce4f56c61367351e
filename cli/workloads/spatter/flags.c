#include "flags.h"

#include "harness/ranks/ranks.h"

#include <string.h>

const flag spatter_flags[] = {
    {"aggregate", 'a', NULL, "Show the number of runs in the listing"},
    {"backend", 'b', "NAME", "As --device (default: FERRY_DEVICE, else the fastest class)"},
    {"compress", 'c', NULL, "Close up the pages that a pattern does not use"},
    {"delta", 'd', "N", "Advance of the sparse base in each iteration (default 8)"},
    {"boundary", 'e', "N", "Take each index modulo N"},
    {"file", 'f', "SUITE", "A JSON array of configs, perhaps compressed; also -pFILE=SUITE"},
    {"pattern-gather", 'g', "PATTERN", "Read side of gs; inner pattern of multigather"},
    {"help", 'h', "[]", NULL},
    {"pattern-size", 'j', "N", "Keep the first N indices of each pattern"},
    {"kernel", 'k', "NAME", "gather (default), scatter, gs, multigather or multiscatter"},
    {"count", 'l', "N", "Iterations in a run (default 1024)"},
    {"shared-memory", 'm', "BYTES", "Scratch memory that each GPU block sets aside"},
    {"name", 'n', "TEXT", "The config's name"},
    {"op", 'o', "N", "No effect"},
    {"pattern", 'p', "PATTERN", "The main pattern"},
    {"runs", 'r', "N", "Timed runs of each config (default 10)"},
    {"random", 's', "[SEED]", "Draw each iteration's base at random (default seed: the time)"},
    {"omp-threads", 't', "N", "OpenMP threads (default: all)"},
    {"pattern-scatter", 'u', "PATTERN", "Write side of gs; inner pattern of multiscatter"},
    {"verbosity", 'v', "N", "0 the table, 1 the banner (default), 2 the configs, 3 the sizes"},
    {"wrap", 'w', "N", "Slots in the dense buffer (default 1)"},
    {"delta-gather", 'x', "N", "Read-side delta of gs (default 8)"},
    {"delta-scatter", 'y', "N", "Write-side delta of gs (default 8)"},
    {"local-work-size", 'z', "N", "Threads in a GPU block"},
    {"atomic-writes", 0, "[0|1]", "Make sparse stores atomic exchanges"},
    {"atomic-thread-fence", 0, NULL, "End each run with a release fence"},
    {"dense-buffers", 0, NULL, "Give each thread its own dense buffer, as always"},

    {"suite", 0, "NAME", "Run stream, ustride or survey, sized to the device"},
    {"load-only", 0, NULL, "Gathers load but do not store, as in Spatter's CUDA backend"},
    {"variant", 0, "NAME", "loop (the plain loop), streams (CPUs), lanes (GPUs) or auto"},
    {"statistics", 0, NULL, "End with the quartiles and harmonic mean of the bandwidths"},
    {"strong-scale", 0, "[N]", "1 splits each pattern among the ranks of ferry-mpi"},
    {"no-print-header", 'q', "[N]", "Hide 1 the banner, 2 the configs too, 3 the header too"},
    {"version", 0, NULL, "Show Ferry's version"},

    /* Spatter 1.x: two other spellings, and what legacy.c refuses or warns of. */
    {"kernel-name", 'k', "NAME", NULL},
    {"runs", 'R', "N", NULL},
    {"morton", 0, "N", NULL},
    {"hilbert", 0, "N", NULL},
    {"roblock", 0, "N", NULL},
    {"stride", 0, "N", NULL},
    {"papi", 0, "EVENTS", NULL},
    {"validate", 0, NULL, NULL},
    {"verbose", 0, NULL, NULL},
    {"vector-len", 0, "N", NULL},
    {"interactive", 'i', NULL, NULL},
    {"cl-platform", 0, "NAME", NULL},
    {"cl-device", 0, "NAME", NULL},
    {"kernel-file", 0, "FILE", NULL},
    {0},
};

ferry_status spatter_read_mode(const arguments *given, spatter_mode *mode)
{
    mode->load_only = flag_text(given, "load-only");
    mode->fences = flag_text(given, "atomic-thread-fence");
    const char *name = flag_text(given, "variant");
    for (mode->variant = 0; mode->variant < SPATTER_VARIANTS; mode->variant++)
        if (!name || !strcmp(name, spatter_variant_name(mode->variant)))
            return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "--variant '%s' is not auto, loop, streams or lanes",
                      name);
}

ferry_status spatter_read_output(const arguments *given, spatter_output *output)
{
    /* -q hides parts of what Spatter 1.x printed, which included the listing. */
    const char *quiet = flag_text(given, "no-print-header");
    int64_t verbosity = quiet ? 2 : 1, hidden = quiet ? 1 : 0;
    FERRY_TRY(flag_integer(given, "verbosity", 0, INT64_MAX, &verbosity));
    if (quiet && *quiet)
        FERRY_TRY(flag_integer(given, "no-print-header", 0, INT64_MAX, &hidden));
    *output = (spatter_output){
        .sizes = verbosity >= 3,
        .banner = verbosity >= 1 && hidden < 1,
        .listing = verbosity >= 2 && hidden < 2,
        .header = hidden < 3,
        .has_row_for_each_rank = quiet || !ranks_transport(),
        .statistics = flag_text(given, "statistics"),
        .aggregate = flag_text(given, "aggregate"),
        .load_only = flag_text(given, "load-only"),
    };
    if (output->statistics && flag_text(given, "json"))
        print_warning("--statistics: ignored, since --json prints nothing but its document");
    return FERRY_OK;
}

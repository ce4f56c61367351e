#include "optimisation.h"

/* They match what GPUs do. */
const char *const default_options[] = {"-ffp-contract=fast", "-fno-math-errno", "-Wno-psabi", NULL};

/* The user's options may override these too. */
static const char *const gcc_vector_options[] = {
    /* At -O2, only loops that need no remainder and no test for overlap would be vectorised. */
    "-ftree-loop-vectorize", "-fvect-cost-model=dynamic",
    /* The default of 10 pairs allows five streams of stores, and 27 make 351. */
    "--param=vect-max-version-for-alias-checks=400",
    /* A branch with arithmetic in it may become a select, as it does for clang and on GPUs. */
    "-fno-trapping-math",
    /* A test of a parameter leaves the loop, even one that loads and stores accumulators. */
    "-funswitch-loops", "--param=max-unswitch-insns=200", NULL};

const char unrolling_option[] = "-fpeel-loops";

/* Before version 19, clang's vectoriser can reorder an iteration's accesses to a[2 * i] and
 * a[2 * i + 1], even in plain C. */
static const char *const old_clang_options[] = {"-mllvm", "-enable-interleaved-mem-accesses=0",
                                                NULL};

/* Where it tests two accesses to one array for overlap, it also forgets that the iterations of
 * `counts[keys[i]]++` depend on each other. Only refusing all such tests prevents that. Later
 * versions get the same room for them as gcc. Version 15 renamed the option. */
static void add_clang_overlap_option(word_list *words, const host_view *host)
{
    const long version = major_version_of(host);
    add_word(words, "-mllvm");
    add_word(words, version < 15   ? "-pragma-vectorize-memory-check-threshold=0"
                    : version < 19 ? "-vectorize-memory-check-threshold=0"
                                   : "-vectorize-memory-check-threshold=400");
}

void add_vectoriser_options(word_list *words, const host_view *host)
{
    if (!host->is_clang)
        add_all(words, gcc_vector_options);
    else if (major_version_of(host) < 19)
        add_all(words, old_clang_options);
    if (host->is_clang)
        add_clang_overlap_option(words, host);
}

#include "openacc.h"

#include "job.h"

#include <stdlib.h>
#include <unistd.h>

const bool has_openacc = HAS_OPENACC, openacc_offloads = OFFLOADS;

const char *const openacc_slot_option = OFFLOADS ? "-DFERRY_OPENACC_SLOT_=FERRY_OPENACC_ON_NVPTX_"
                                                 : "-DFERRY_OPENACC_SLOT_=FERRY_OPENACC_ON_HOST_";

void add_openacc_options(word_list *words, bool is_second_try)
{
    static const char *const for_host[] = {"-fopenacc", "-foffload=disable", NULL};
    // clang-format off
    static const char *const for_nvptx[] = {
        "-DFERRY_NVPTX_", "-fopenacc",
        "-fopenmp", /* only then does gcc find the functions that a kernel calls */
        "-O2",      /* only an optimiser drops the GPU's instructions from the host's code */
        "--param=large-stack-frame=2048", /* see FERRY_THREAD_ */
        "-g0", "-fno-sanitize=all", "-fno-stack-protector", "-fno-stack-clash-protection",
        "-fcf-protection=none", "-fno-profile-arcs", "-U_FORTIFY_SOURCE", NULL};
    // clang-format on
    add_all(words, OFFLOADS ? for_nvptx : for_host);
    /* These put a vector in a register that the GPU lacks, and assigning to an element crashes. */
    if (is_second_try)
        add_all(words, (const char *[]){"-fdisable-tree-einline",
                                        "-fdisable-tree-early_optimizations", NULL});
}

/* Adds the file's PTX, with a table of regions and a constructor for nvptx_image.h. */
static bool link_for_nvptx(const command *compile, const char *object, const char *linked,
                           bool show_failure)
{
    /* The object records its options, and the offload compiler takes only one of the two models.
     * No option of gcc or objcopy edits that record. */
    replace_in_file(object, "'-fopenmp'", "          ", 10);
    word_list words = {0};
    add_words(&words, &compile->compiler);
    add_all(&words,
            (const char *[]){"-r", "-nostdlib", "-fPIC", "-flinker-output=nolto-rel",
                             "-foffload=nvptx-none", "-foffload-options=nvptx-none=-misa=sm_75 -lm",
                             "-Wl,--wrap=GOMP_offload_register_ver",
                             "-Wl,--wrap=GOMP_offload_unregister_ver", "-l:crtoffloadbegin.o",
                             object, "-l:crtoffloadend.o", "-o", linked, NULL});
    if (finish_job(start_job(&words, true), show_failure))
        return true;
    if (show_failure)
        fprintf(
            stderr,
            "ferry-cc: %s does not compile for OpenACC's nvptx target. If its kernels are not for "
            "GPUs, or this gcc cannot offload, add -DFERRY_NO_OPENACC_DEVICE\n",
            compile->source);
    return false;
}

/* The program's own regions, if it has any, must not find ours in their table. gcc keeps ours among
 * the constants, where a loader cannot set addresses. */
static bool hide_regions(const char *from, const char *to)
{
    word_list words = {0};
    add_all(&words,
            (const char *[]){"objcopy", "--wildcard", "--keep-global-symbol=*_openacc_",
                             "--remove-section=.gnu.offload_lto_*",
                             "--rename-section=.gnu.offload_funcs=.data.rel.ro.ferry_regions",
                             "--rename-section=.gnu.offload_vars=.data.rel.ro.ferry_tables", NULL});
    if (OFFLOADS)
        add_word(&words, "--rename-section=.rodata=.data.rel.ro.ferry,alloc,load,data,contents");
    add_all(&words, (const char *[]){from, to, NULL});
    return run_job(&words);
}

bool seal_openacc_object(const command *compile, const char *object, bool show_failure)
{
    if (!OFFLOADS)
        return hide_regions(object, object);
    char *linked = formatted("%s.linked.o", object);
    bool succeeded =
        link_for_nvptx(compile, object, linked, show_failure) && hide_regions(linked, object);
    unlink(linked);
    free(linked);
    return succeeded;
}

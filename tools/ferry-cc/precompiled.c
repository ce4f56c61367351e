#include "precompiled.h"

#include <stdlib.h>
#include <unistd.h>

static bool has_precompiled_form(const char *header)
{
    char *for_gcc = formatted("%s.gch", header), *for_clang = formatted("%s.pch", header);
    bool exists = access(for_gcc, F_OK) == 0 || access(for_clang, F_OK) == 0;
    free(for_gcc);
    free(for_clang);
    return exists;
}

/* The preprocessor reads it in place of -include-pch, ahead of any -include. */
static const char *header_of_precompiled(const command *compile, const host_view *host)
{
    for (size_t i = 0; i < host->inclusion_count; i++) {
        if (host->inclusions[i].is_forced && !host->inclusions[i].gives_only_macros)
            return host->inclusions[i].path;
    }
    die("cannot tell which header %s was made from", compile->precompiled);
}

void add_forced_includes(word_list *words, const command *compile, const host_view *host)
{
    word_list headers = {0};
    if (needs_header_of_precompiled(compile))
        add_word(&headers, header_of_precompiled(compile, host));
    add_words(&headers, &compile->forced_includes);
    bool finds_precompiled = false;
    for (size_t i = 0; i < headers.count; i++)
        finds_precompiled |= has_precompiled_form(headers.items[i]);

    for (size_t i = 0; i < headers.count; i++) {
        const char *header = headers.items[i];
        /* clang's driver takes a precompiled form unseen, unless the option passes it by. */
        if (finds_precompiled && host->is_clang)
            add_all(words, (const char *[]){"-Xclang", "-include", "-Xclang", header, NULL});
        else
            add_all(words, (const char *[]){"-include", header, NULL});
    }
    /* gcc sees for itself that the macros differ, and reads the text. */
    if (finds_precompiled)
        add_word(words, "-Wno-invalid-pch");
    free_words(&headers);
}

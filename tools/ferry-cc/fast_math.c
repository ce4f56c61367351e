#include "fast_math.h"

#include <stdlib.h>

// clang-format off
/* libmvec has had exp, log, pow, sin and cos from the start, and these since glibc 2.35. */
static const char *const later_functions[] = {
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cosh", "erf", "erfc",
    "exp10", "exp2", "expm1", "hypot", "log10", "log1p", "log2", "sinh", "tan", "tanh", NULL};
// clang-format on

static void forbid_later_functions(word_list *words)
{
    for (const char *const *name = later_functions; *name; name++) {
        char *of_doubles = formatted("-fno-builtin-%s", *name);
        char *of_floats = formatted("%sf", of_doubles);
        add_all(words, (const char *[]){of_doubles, of_floats, NULL});
        free(of_floats);
        free(of_doubles);
    }
}

/* -lm brings glibc's vector functions along, but its headers tell only gcc of them. */
static void tell_clang_of_libmvec(word_list *words, const host_view *host)
{
    const host_macro *minor = find_macro(host, "__GLIBC_MINOR__", host->macro_count);
    long glibc = minor ? strtol(macro_body(minor), NULL, 10) : 0, clang = major_version_of(host);
    if (glibc < 22 || clang < 12)
        return;
    add_word(words, "-fveclib=libmvec");
    if (glibc < 35 && clang >= 19)
        forbid_later_functions(words);
}

void add_fast_math_options(word_list *words, const host_view *host, bool has_avx2)
{
    if (!is_defined_by_options(host, "__FAST_MATH__"))
        return;
    /* Vector and scalar code now round differently, so an address must not decide between them. */
    if (!host->is_clang)
        add_word(words, "--param=vect-max-peeling-for-alignment=0");
    else if (has_avx2) /* clang would call AVX2 functions from SSE2 code too */
        tell_clang_of_libmvec(words, host);
}

/* Tests that need a vendor's compiler skip without it. */
#ifndef TESTS_GPU_COMPILERS_H
#define TESTS_GPU_COMPILERS_H

#include "cli/invoke.h"

#include <string.h>

/* The command looks for the compiler before it looks at the file. */
static inline void require_compiler(const char *target)
{
    const char *message = run_expecting(2, FERRY("compile", "--target", target, "/"), NULL).err;
    if (strstr(message, "was found")) {
        print_message("skipped: %s", message);
        skip();
    }
}

#endif

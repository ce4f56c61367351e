/* AMD's machine code as text, from the comgr that made it. No other tool knows all of its targets.
 */
#ifndef TESTS_GPU_AMD_ASSEMBLY_H
#define TESTS_GPU_AMD_ASSEMBLY_H

#include "runtime/backend.h"

/* An instruction a line, for the caller to free. */
char *amd_assembly(const ferry_image *image, const char *architecture);

#endif

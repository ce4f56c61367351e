/* Debian 12's build of AMD's compiler library, comgr, has its own clang on top of the system's
 * LLVM. LLVM aborts the process when the system's clang joins them, as it does with PoCL or Mesa's
 * OpenCL. So whichever of HIP and OpenCL comes second is refused. */
#ifndef FERRY_BACKENDS_CLANG_CLASH_H
#define FERRY_BACKENDS_CLANG_CLASH_H

#include <ferry/status.h>

/* Before loading the comgr in `folder`, or letting HIP do so. */
ferry_status ferry_allow_comgr(const char *folder);

/* Before loading OpenCL's drivers. */
ferry_status ferry_allow_opencl(void);

#endif

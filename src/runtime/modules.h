/* Kernel files on devices that compile at run time: compiled, cached and loaded at first use. */
#ifndef FERRY_RUNTIME_MODULES_H
#define FERRY_RUNTIME_MODULES_H

#include "runtime/device.h"

/* The backend's handle for a kernel that can run in blocks of `lanes`. Its inputs are restrict
 * unless they may alias. */
ferry_status ferry_load_function(const device_record *device, ferry_kernel_ *kernel, int lanes,
                                 bool inputs_may_alias, void **function);

/* Machine code for a kernel file, from the cache or else through it. Fails unless the cache holds
 * it afterwards. */
ferry_status ferry_compile_module(const ferry_compiler *compiler, const ferry_target *target,
                                  const ferry_module_ *module, bool inputs_may_alias,
                                  ferry_image *image);

#endif

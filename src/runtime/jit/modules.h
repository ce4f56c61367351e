/* Kernel files on devices that compile at run time: compiled, cached and loaded. */
#ifndef FERRY_RUNTIME_JIT_MODULES_H
#define FERRY_RUNTIME_JIT_MODULES_H

#include "runtime/device.h"
#include "runtime/jit/forms.h"

/* Machine code for a kernel file, from the cache or else through it. Fails unless the cache holds
 * it afterwards. The target's options must suit the form. */
ferry_status ferry_compile_module(const ferry_compiler *compiler, const ferry_target *target,
                                  const char *file, const compile_request *request,
                                  ferry_image *image);

/* Changes a target's usual options to those of a form, which may be written to `room`. */
enum { OPTIONS_BYTES = 1024 };
void ferry_suit_options(const ferry_compiler *compiler, const char *crowded_options,
                        const kernel_form *form, char room[OPTIONS_BYTES], ferry_target *target);

/* Gives the backend's handle, and the image for the caller to free. */
ferry_status ferry_load_module(const device_record *device, const char *file,
                               const compile_request *request, void **module, ferry_image *image);

/* Otherwise each kernel is compiled alone. */
bool ferry_takes_whole_files(const device_record *device);

/* Leaves the thread's message alone. */
bool ferry_has_compiler(const device_record *device);

#endif

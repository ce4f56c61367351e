#include "backends/opencl/api.h"

#include "backends/loader/clang_clash.h"
#include "backends/loader/library.h"

#include <dlfcn.h>

struct ferry_opencl_api ferry_cl;

ferry_status ferry_opencl_load(void)
{
#define SYMBOL(result, name, parameters) {"cl" #name, &ferry_cl.name},
    static const ferry_symbol symbols[] = {FERRY_OPENCL_FUNCTIONS(SYMBOL){NULL, NULL}};
    /* Debuggers such as Oclgrind put their own OpenCL into the program, which "" stands for. */
    const char *files[] = {dlsym(RTLD_DEFAULT, symbols[0].name) ? "" : "libOpenCL.so.1", NULL};
    FERRY_TRY(ferry_allow_opencl());
    return ferry_load_library("the OpenCL loader", files, symbols);
}

/* Those that a correct call can meet. */
static const struct {
    int32_t error;
    const char *name;
} error_names[] = {
    {-2, "device not available"},
    {-3, "compiler not available"},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, "out of device memory"},
    {-5, "out of resources, or a kernel made a bad access"},
    {CL_OUT_OF_HOST_MEMORY, "out of host memory"},
    {-11, "build failure"},
    {-14, "earlier work failed"},
    {CL_INVALID_COMMAND_QUEUE, "invalid queue, perhaps after a kernel made a bad access"},
    {-42, "invalid binary"},
    {-46, "no kernel of that name; is it one of OpenCL's own?"},
    {-51, "an argument has another size on the device"},
    {-54, "invalid work-group size"},
    {CL_INVALID_BUFFER_SIZE, "invalid buffer size"},
};

ferry_status ferry_opencl_check(int32_t error, const char *action)
{
    if (error == 0)
        return FERRY_OK;
    const char *name = "the driver refused";
    for (size_t i = 0; i < sizeof error_names / sizeof *error_names; i++) {
        if (error_names[i].error == error)
            name = error_names[i].name;
    }
    bool of_memory = error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_OUT_OF_HOST_MEMORY ||
                     error == CL_INVALID_BUFFER_SIZE;
    return ferry_fail(of_memory ? FERRY_ERROR_MEMORY : FERRY_ERROR_DEVICE,
                      "OpenCL could not %s: %s (error %d)", action, name, error);
}

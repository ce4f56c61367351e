#include "backends/opencl/kernel_names.h"

#include "backends/opencl/opencl.h"

static ferry_status read_names(void *program, char **names)
{
    static const char action[] = "name a file's kernels";
    size_t bytes = 0;
    FERRY_TRY(ferry_opencl_check(
        ferry_cl.GetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &bytes), action));
    *names = calloc(bytes + 1, 1);
    if (!*names)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for the names of kernels");
    int32_t error = ferry_cl.GetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, bytes, *names, NULL);
    if (error)
        free(*names);
    return ferry_opencl_check(error, action);
}

ferry_status ferry_opencl_name_functions(const ferry_target *target, const ferry_image *image,
                                         char **names)
{
    void *program;
    FERRY_TRY(ferry_opencl_compiler.load(target->device, target, image, &program));
    ferry_status status = read_names(program, names);
    ferry_cl.ReleaseProgram(program);
    return status;
}

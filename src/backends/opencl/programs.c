/* Compiles kernel files with the driver's compiler. */
#include "backends/opencl/dialects.h"
#include "backends/opencl/opencl.h"

#include <stdio.h>
#ifdef FERRY_BUILT_IN_
#include "backends/cuda/mixed_loads.h"
#include "backends/cuda/ptx_bodies.h"
#endif

#include <string.h>

extern const char ferry_opencl_lowering[];

static ferry_status version(const ferry_target *target, const char **text)
{
    *text = ((const opencl_device *)target->device)->driver;
    return FERRY_OK;
}

/* The host's compiler took the file, so it most likely breaks a rule of the stricter tier. */
static const char *hint_for(const char *log)
{
    if (strstr(log, "undeclared identifier 'ferry_context'"))
        return ", where a function with an assert, a requirement or a bounds check needs "
               "FERRY_CONTEXT";
    if (strstr(log, "program scope") || strstr(log, "global variables must"))
        return ", where a table at file scope needs FERRY_CONSTANT";
    if (strstr(log, "address space") || strstr(log, "pointer"))
        return ", where each pointer needs FERRY_GLOBAL or FERRY_LOCAL and no parameter's struct "
               "may hold one";
    return "";
}

static ferry_status explain(const opencl_device *device, void *program, const char *source,
                            int32_t error)
{
    size_t bytes = 0;
    ferry_cl.GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *raw = calloc(bytes + 1, 1);
    if (raw)
        ferry_cl.GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, bytes, raw, NULL);
    ferry_status status = ferry_opencl_check(error, "compile its file");
    /* Without a log, the error is all that is known. */
    if (raw && raw[strspn(raw, " \n")]) {
        char *log = ferry_opencl_restore_places(raw, source);
        status = ferry_fail(FERRY_ERROR_COMPILE, "its file did not compile for OpenCL%s:\n%s",
                            hint_for(raw), log ? log : raw);
        free(log);
    }
    free(raw);
    return status;
}

static ferry_status take_image(void *program, ferry_image *image)
{
    FERRY_TRY(ferry_opencl_check(ferry_cl.GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES,
                                                         sizeof image->bytes, &image->bytes, NULL),
                                 "measure compiled code"));
    image->data = malloc(image->bytes);
    if (!image->data)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    int32_t error = ferry_cl.GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof image->data,
                                            &image->data, NULL);
    if (error)
        free(image->data);
    return ferry_opencl_check(error, "hand over compiled code");
}

static char *in_opencl_dialect(const char *source)
{
    char *named = ferry_opencl_name_variadics(source);
    if (!named)
        return NULL;
    ferry_opencl_narrow_long_long(named);
    char *text = ferry_opencl_work_out_complements(named);
    free(named);
    return text;
}

/* ferry-cc marks the text of a file that was built with -ffast-math. -cl-fast-relaxed-math would
 * allow errors of 2^-11, and drop the infinities that reducers start from. */
static int32_t build(void *program, const ferry_target *target, const char *text, size_t bytes)
{
    static const char mark[] = "\n#define FERRY_FAST_MATH_ 1\n";
    static const char exact[] = "-cl-fp32-correctly-rounded-divide-sqrt";
    const opencl_device *device = target->device;
    if (!memmem(text, bytes, mark, strlen(mark)))
        return ferry_cl.BuildProgram(program, 1, &device->id, target->options, NULL, NULL);
    char options[1024];
    snprintf(options, sizeof options, "%s -cl-denorms-are-zero -DFERRY_FAST_MATH_=1",
             target->options);
    char *unwanted = strstr(options, exact);
    if (unwanted)
        memmove(unwanted, unwanted + strlen(exact), strlen(unwanted + strlen(exact)) + 1);
    return ferry_cl.BuildProgram(program, 1, &device->id, options, NULL, NULL);
}

/* Asked for machine code, PoCL compiles every kernel of a file for any team size, and then each
 * again at its launch. So its image is the text, and its own cache has the kernels that ran. */
static ferry_status compile_text(const ferry_target *target, const char *source, ferry_image *image)
{
    const opencl_device *device = target->device;
    int32_t error;
    char *text = in_opencl_dialect(source);
    if (!text)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a kernel file's text");
    void *program =
        ferry_cl.CreateProgramWithSource(device->context, 1, &(const char *){text}, NULL, &error);
    ferry_status status = ferry_opencl_check(error, "take a kernel file");
    if (status == FERRY_OK) {
        error = build(program, target, text, strlen(text));
        if (error)
            status = explain(device, program, source, error);
        else if (!device->is_pocl)
            status = take_image(program, image);
        ferry_cl.ReleaseProgram(program);
    }
    if (status == FERRY_OK && device->is_pocl)
        *image = (ferry_image){text, strlen(text)};
    else
        free(text);
    return status;
}

#ifdef FERRY_BUILT_IN_
/* NVIDIA's image is PTX, which shows what NVRTC's does. */
static ferry_status inspect_ptx(const ferry_target *target, const char *source, ferry_image *image)
{
    char *ptx = strndup(image->data, image->bytes), *mended = NULL;
    if (!ptx)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for compiled code");
    ferry_status status = ferry_mend_mixed_loads(source, ptx, &mended);
    if (mended) {
        ferry_image plain;
        status = compile_text(target, mended, &plain);
        if (status == FERRY_OK) {
            free(image->data);
            *image = plain;
        }
    }
    if (status == FERRY_OK)
        status = ferry_note_ptx_bodies(ptx, image);
    free(mended);
    free(ptx);
    return status;
}
#endif

static ferry_status compile(const ferry_target *target, const char *source, ferry_image *image)
{
    FERRY_TRY(compile_text(target, source, image));
#ifdef FERRY_BUILT_IN_
    const opencl_device *device = target->device;
    ferry_status status = device->takes_ptx ? inspect_ptx(target, source, image) : FERRY_OK;
    if (status != FERRY_OK) {
        free(image->data);
        return status;
    }
#endif
    return FERRY_OK;
}

static ferry_status load(void *state, const ferry_target *target, const ferry_image *image,
                         void **module)
{
    const opencl_device *device = state;
    const unsigned char *data = image->data;
    int32_t error;
    const char *text = image->data;
    void *program =
        device->is_pocl
            ? ferry_cl.CreateProgramWithSource(device->context, 1, &text, &image->bytes, &error)
            : ferry_cl.CreateProgramWithBinary(device->context, 1, &device->id, &image->bytes,
                                               &data, NULL, &error);
    FERRY_TRY(ferry_opencl_check(error, "take compiled code"));
    error = build(program, target, text, image->bytes);
    if (error)
        ferry_cl.ReleaseProgram(program);
    *module = program;
    return ferry_opencl_check(error, "load compiled code");
}

static ferry_status find_function(void *state, void *module, const char *name, void **function,
                                  int *max_lanes)
{
    const opencl_device *device = state;
    opencl_function *found = malloc(sizeof *found);
    if (!found)
        return ferry_fail(FERRY_ERROR_MEMORY, "no host memory for a compiled kernel");
    int32_t error;
    size_t lanes = 0;
    found->kernel = ferry_cl.CreateKernel(module, name, &error);
    if (!error)
        error = ferry_cl.GetKernelWorkGroupInfo(
            found->kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof lanes, &lanes, NULL);
    if (error) {
        if (found->kernel)
            ferry_cl.ReleaseKernel(found->kernel);
        free(found);
        return ferry_opencl_check(error, "find it in its compiled file");
    }
    pthread_mutex_init(&found->lock, NULL);
    *function = found;
    *max_lanes = (int)lanes;
    return FERRY_OK;
}

/* PoCL makes machine code only for the kernels that are launched, and Oclgrind makes none. */
static bool takes_whole_files(const ferry_target *target)
{
    const opencl_device *device = target->device;
    return device->is_pocl || strstr(device->model, "Oclgrind");
}

const ferry_compiler ferry_opencl_compiler = {
    .lowering = ferry_opencl_lowering,
    .version = version,
    .compile = compile,
    .load = load,
    .find_function = find_function,
    .register_option_ = "-cl-nv-maxrregcount=",
    .takes_whole_files_ = takes_whole_files,
};

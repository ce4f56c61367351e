#include "backends/openacc/region.h"

#include <string.h>

ferry_status ferry_openacc_entry(const ferry_kernel_ *kernel, int pass, ferry_entry_ **entry)
{
    *entry = kernel->entries[pass];
    if (*entry)
        return FERRY_OK;
    return ferry_fail(
        FERRY_ERROR_COMPILE,
        "its file was built without gcc and this Ferry's ferry-cc or "
        "ferry_add_kernels, or with FERRY_NO_OPENACC_DEVICE, so openacc cannot run it");
}

static size_t argument_bytes(const ferry_parameter_ *parameter)
{
    bool is_result =
        parameter->kind == FERRY_RESULT_KIND_ || parameter->kind == FERRY_RESULTS_KIND_;
    return is_result ? sizeof(void *) : parameter->bytes;
}

static size_t room_for(const ferry_parameter_ *parameter)
{
    size_t spare = FERRY_PACKET_ALIGNMENT_ - 1;
    return (argument_bytes(parameter) + spare) & ~spare;
}

size_t ferry_openacc_packet_bytes(const ferry_kernel_ *kernel)
{
    size_t bytes = sizeof(ferry_packet_);
    for (int i = 0; i < kernel->parameter_count; i++)
        bytes += room_for(&kernel->parameters[i]);
    return bytes;
}

ferry_region_ ferry_openacc_pack(const ferry_launch *launch, ferry_failure *failure,
                                 ferry_packet_ *packet)
{
    const ferry_kernel_ *kernel = launch->kernel;
    *packet = (ferry_packet_){
        .work = launch->work, .partials = launch->partials.address, .failure = failure};
    char *next = (char *)(packet + 1);
    for (int i = 0; i < kernel->parameter_count; i++) {
        memcpy(next, launch->arguments[i], argument_bytes(&kernel->parameters[i]));
        next += room_for(&kernel->parameters[i]);
    }
    return (ferry_region_){.packet = (const char *)packet,
                           .packet_bytes = (size_t)(next - (char *)packet),
                           .gangs = (int)launch->blocks,
                           .workers = 1,
                           .threads = (int)launch->blocks};
}

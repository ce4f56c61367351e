/* The devices of this machine. A backend's driver is loaded when it is first asked about. */
#ifndef FERRY_DEVICE_H
#define FERRY_DEVICE_H

#include <ferry/status.h>

FERRY_BEGIN_C_

typedef enum ferry_device_class { FERRY_CPU, FERRY_GPU } ferry_device_class;

/* Owned by the library, and valid until the process ends. Later releases may append fields. */
typedef struct ferry_device {
    const char *name;    /* what ferry_open takes: "cuda", "cuda:1" */
    const char *backend; /* "cuda" */
    const char *model;   /* the maker's name for the hardware */
    const char *driver;
    const char *target; /* what kernels are compiled for: "avx2", "sm_90" */
    ferry_device_class device_class;
    int compute_units; /* threads of a CPU device, multiprocessors of a GPU */
    int group_width;   /* lanes that can exchange registers; 1 if one lane plays each group */
    int max_team_size;
    size_t max_scratch_bytes;
    size_t memory_bytes;
    size_t max_allocation_bytes;
    size_t cache_bytes;    /* the last cache as the driver reports it, or 0 */
    bool uses_host_memory; /* kernels reach any pointer of the host's, and the host the device's */
    bool has_pinned_memory, has_managed_memory;
    int memory_clock_khz, memory_bus_bits; /* 0 if the driver does not tell */
} ferry_device;

/* The devices by index from 0, then NULL. */
FERRY_API const ferry_device *ferry_device_at(int index);

/* The device that ferry_open would use for `name`. */
FERRY_API ferry_status ferry_find_device(const char *name, const ferry_device **device);

/* A card's UUID in 36 characters, the same under every backend; or NULL if it is not known. */
FERRY_API const char *ferry_device_uuid(const ferry_device *device);

/* The backends' names by index from 0, then NULL. A plug-in that was refused goes by its path,
 * which has a slash. */
FERRY_API const char *ferry_backend_at(int index);

/* FERRY_OK if the backend has a device; otherwise ferry_error() says why it has none. */
FERRY_API ferry_status ferry_probe_backend(const char *backend);

/* Why a backend that has devices may be missing others, as when one card fails; or else NULL. */
FERRY_API const char *ferry_probe_warning(const char *backend);

/* The host memory that each of so many processes on this machine may still take, within its cgroup
 * and its address space. Linux grants more and kills the process later, so malloc is no guide. */
FERRY_API size_t ferry_host_memory_bytes(int processes);

FERRY_END_C_

#endif

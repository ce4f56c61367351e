/* What the openacc backend and a kernel's compute region tell each other. */
#ifndef FERRY_LOWERING_HOST_OPENACC_REGION_H
#define FERRY_LOWERING_HOST_OPENACC_REGION_H

#include <ferry/lowering/core/description.h>

/* acc_device_nvidia, of a header that only gcc has. */
#define FERRY_ACC_DEVICE_NVIDIA_ 5

#define FERRY_VECTOR_LENGTH_ 32
#define FERRY_PACKET_ALIGNMENT_ 16

/* On a GPU. Any kernel's registers fit a gang of this size; libgomp exits if they do not. */
#define FERRY_GANG_LANES_ 256
#define FERRY_GANG_SCRATCH_BYTES_ 32768

/* All that a region copies to its device. The arguments follow, each aligned as this is. */
typedef struct ferry_packet_ {
    _Alignas(FERRY_PACKET_ALIGNMENT_) ferry_work_ work;
    char *partials;
    ferry_failure_ *failure;
    /* A kernel that fails must not jump out of its region, so the backend stands in between. */
    void (*run_on_host)(ferry_entry_ *entry, const struct ferry_packet_ *packet, int gang);
    char *host_scratch;
} ferry_packet_;

/* An OpenACC entry's task is the start of one of these. */
typedef struct ferry_region_ {
    ferry_task_ task;
    const char *packet;
    size_t packet_bytes;
    int gangs, workers;
    int threads; /* of all gangs */
    int queue;
} ferry_region_;

#endif

#include "upload.h"

#include "allocate.h"

typedef struct {
    ferry_queue *queue;
    device_tables *owner;
    ferry_status status; /* the first failure, after which nothing more is copied */
} uploader;

static void *upload(uploader *job, const void *from, int count, size_t element_bytes)
{
    void *to = NULL;
    if (job->status == FERRY_OK)
        job->status = ferry_allocate(job->queue, &to, count, element_bytes);
    if (job->status == FERRY_OK) {
        job->owner->allocations[job->owner->allocation_count++] = to;
        job->status = ferry_copy(job->queue, to, from, (size_t)count * element_bytes);
    }
    return to;
}

/* The inner arrays go first. Their device addresses are gathered on the host, and follow them. */
static nuclide *upload_nuclides(uploader *job, const nuclide *host, int count)
{
    nuclide *staged = allocate(count, sizeof *staged);
    for (int n = 0; n < count; n++) {
        int points = staged[n].point_count = host[n].point_count;
        staged[n].energies = upload(job, host[n].energies, points, sizeof(double));
        staged[n].cross_sections =
            upload(job, host[n].cross_sections, points * REACTION_COUNT, sizeof(double));
    }
    nuclide *device = upload(job, staged, count, sizeof *staged);
    free(staged);
    return device;
}

static material *upload_materials(uploader *job, const material *host, int count)
{
    material *staged = allocate(count, sizeof *staged);
    for (int m = 0; m < count; m++) {
        int parts = staged[m].part_count = host[m].part_count;
        staged[m].nuclides = upload(job, host[m].nuclides, parts, sizeof(int));
        staged[m].densities = upload(job, host[m].densities, parts, sizeof(double));
    }
    material *device = upload(job, staged, count, sizeof *staged);
    free(staged);
    return device;
}

ferry_status upload_tables(ferry_queue *queue, tables host, device_tables *device)
{
    /* Each nuclide, each material and the tables themselves point to two arrays. */
    int arrays = 2 * (host.nuclide_count + host.material_count + 1);
    *device = (device_tables){host, allocate(arrays, sizeof(void *)), 0};
    uploader job = {queue, device, FERRY_OK};
    device->data.nuclides = upload_nuclides(&job, host.nuclides, host.nuclide_count);
    device->data.materials = upload_materials(&job, host.materials, host.material_count);
    return job.status;
}

void free_device_tables(ferry_queue *queue, device_tables device)
{
    for (int k = 0; k < device.allocation_count; k++)
        ferry_free(queue, device.allocations[k]);
    free(device.allocations);
}

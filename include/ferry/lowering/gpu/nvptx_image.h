/* libgomp compiles the PTX of every file that it knows when it starts a device. So a file makes
 * itself known at its first launch: ferry-cc sends the calls of gcc's constructor and destructor
 * here, and the backend makes one launch at a time. */
#ifndef FERRY_LOWERING_GPU_NVPTX_IMAGE_H
#define FERRY_LOWERING_GPU_NVPTX_IMAGE_H

typedef void ferry_registrar_(unsigned version, const void *table, int type, const void *image);
ferry_registrar_ __real_GOMP_offload_register_ver, __real_GOMP_offload_unregister_ver;

static struct {
    unsigned version;
    int type;
    const void *table, *image;
    bool is_known;
} ferry_file_;

void __wrap_GOMP_offload_register_ver(unsigned version, const void *table, int type,
                                      const void *image)
{
    ferry_file_.version = version;
    ferry_file_.table = table;
    ferry_file_.type = type;
    ferry_file_.image = image;
}

void __wrap_GOMP_offload_unregister_ver(unsigned version, const void *table, int type,
                                        const void *image)
{
    if (ferry_file_.is_known)
        __real_GOMP_offload_unregister_ver(version, table, type, image);
}

#define FERRY_LOAD_FILE_ ferry_load_file_
FERRY_INLINE_ void ferry_load_file_(void)
{
    if (!ferry_file_.is_known)
        __real_GOMP_offload_register_ver(ferry_file_.version, ferry_file_.table, ferry_file_.type,
                                         ferry_file_.image);
    ferry_file_.is_known = true;
}

#endif

#include "backends/loader/clang_clash.h"

#include "backends/loader/sections.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char comgr_file[] = "libamd_comgr.so.2";

static const char *find(elf_section strings, const char *text)
{
    return strings.data ? memmem(strings.data, strings.bytes, text, strlen(text)) : NULL;
}

/* The version of the shared LLVM that a library needs without the shared clang, or 0. */
static int llvm_without_clang(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ferry_image library = {.bytes = (size_t)lseek(file, 0, SEEK_END)};
    library.data = mmap(NULL, library.bytes, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (library.data == MAP_FAILED)
        return 0;
    elf_section names = ferry_elf_section(&library, ".dynstr", "");
    const char *llvm = find(names, "libclang-cpp") ? NULL : find(names, "libLLVM-");
    long version = llvm ? strtol(llvm + strlen("libLLVM-"), NULL, 10) : 0;
    munmap(library.data, library.bytes);
    return (int)version;
}

static ferry_status refuse(const char *first, const char *second)
{
    return ferry_fail(
        FERRY_ERROR_NO_DEVICE,
        "this system's ROCm and OpenCL have two copies of clang, which cannot share a "
        "process, and %s came first: name %s alone, as in FERRY_DEVICE=%s",
        first, second, second);
}

ferry_status ferry_allow_comgr(const char *folder)
{
    char path[PATH_MAX + sizeof comgr_file];
    snprintf(path, sizeof path, "%s/%s", folder, comgr_file);
    int version = llvm_without_clang(path);
    snprintf(path, sizeof path, "libclang-cpp.so.%d", version);
    void *clang = version ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!clang)
        return FERRY_OK;
    dlclose(clang);
    return refuse("opencl", "hip");
}

ferry_status ferry_allow_opencl(void)
{
    void *comgr = dlopen(comgr_file, RTLD_LAZY | RTLD_NOLOAD);
    if (!comgr)
        return FERRY_OK;
    const struct link_map *loaded;
    char clang[PATH_MAX] = "";
    int version =
        dlinfo(comgr, RTLD_DI_LINKMAP, &loaded) == 0 ? llvm_without_clang(loaded->l_name) : 0;
    const char *slash = version ? strrchr(loaded->l_name, '/') : NULL;
    if (slash)
        snprintf(clang, sizeof clang, "%.*s/libclang-cpp.so.%d", (int)(slash - loaded->l_name),
                 loaded->l_name, version);
    dlclose(comgr);
    return access(clang, F_OK) == 0 ? refuse("hip", "opencl") : FERRY_OK;
}

/* Stands in front of glibc's allocator, so that it also sees what strdup, fopen, Jansson and
 * zlib allocate. Fresh and freed memory is spoiled, so that a use of either shows. */
#include "faults.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t bytes);
void *__libc_realloc(void *block, size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *block);

/* The loader, OpenMP's runtime, and libarchive with its codecs, end the process when they lack
 * memory, which nothing above them can prevent. The drivers have failures of their own. */
static const char *const spared_names[] = {"/ld-",     "/libgomp", "/libomp", "/libarchive",
                                           "/liblzma", "/libzstd", "/libbz2", "/libstand-in"};
static struct {
    uintptr_t start, bytes;
} spared[sizeof spared_names / sizeof *spared_names];
static bool is_ready;

/* Nor does hwloc survive a failure in its midst, so its calls fail as a whole. */
static _Thread_local bool is_in_hwloc __attribute__((tls_model("initial-exec")));

static int find_spared(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size, (void)context;
    for (size_t k = 0; k < sizeof spared / sizeof *spared; k++) {
        for (int part = 0; part < library->dlpi_phnum; part++) {
            const ElfW(Phdr) *header = &library->dlpi_phdr[part];
            if (strstr(library->dlpi_name, spared_names[k]) && header->p_type == PT_LOAD &&
                header->p_flags & PF_X) {
                spared[k].start = library->dlpi_addr + header->p_vaddr;
                spared[k].bytes = header->p_memsz;
            }
        }
    }
    return 0;
}

__attribute__((constructor)) static void start(void)
{
    dl_iterate_phdr(find_spared, NULL);
    is_ready = true;
}

static bool refuses(const char *function, const void *caller)
{
    for (size_t k = 0; k < sizeof spared / sizeof *spared; k++) {
        if ((uintptr_t)caller - spared[k].start < spared[k].bytes)
            return false;
    }
    if (!is_ready || is_in_hwloc || !fails_now(HEAP_CALLS, function))
        return false;
    errno = ENOMEM;
    return true;
}

#define IS_REFUSED refuses(__func__, __builtin_return_address(0))

static void *spoiled(void *block)
{
    enum { MOST_BYTES = 1 << 16 };
    size_t bytes = malloc_usable_size(block);
    return block ? memset(block, 0xa5, bytes < MOST_BYTES ? bytes : MOST_BYTES) : NULL;
}

static void *counted(void *block)
{
    count_held(HEAP_BLOCKS, block != NULL);
    return block;
}

void *malloc(size_t bytes)
{
    return IS_REFUSED ? NULL : counted(spoiled(__libc_malloc(bytes)));
}

void *calloc(size_t count, size_t bytes)
{
    return IS_REFUSED ? NULL : counted(__libc_calloc(count, bytes));
}

void *realloc(void *block, size_t bytes)
{
    if (bytes && IS_REFUSED)
        return NULL;
    void *moved = __libc_realloc(block, bytes);
    if (block && !bytes)
        count_held(HEAP_BLOCKS, -1);
    return block ? moved : counted(moved);
}

void *aligned_alloc(size_t alignment, size_t bytes)
{
    return IS_REFUSED ? NULL : counted(spoiled(__libc_memalign(alignment, bytes)));
}

void *memalign(size_t alignment, size_t bytes) __attribute__((alias("aligned_alloc")));

int posix_memalign(void **block, size_t alignment, size_t bytes)
{
    void *made = IS_REFUSED ? NULL : counted(spoiled(__libc_memalign(alignment, bytes)));
    if (made)
        *block = made;
    return made ? 0 : ENOMEM;
}

void free(void *block)
{
    count_held(HEAP_BLOCKS, -(block != NULL));
    __libc_free(spoiled(block));
}

void *mmap(void *place, size_t bytes, int access, int flags, int file, off_t offset)
{
    if (IS_REFUSED)
        return MAP_FAILED;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void *mapped = (void *)syscall(SYS_mmap, place, bytes, access, flags, file, offset);
    count_held(MAPPINGS, mapped != MAP_FAILED && !(flags & MAP_FIXED));
    return mapped;
}

int munmap(void *place, size_t bytes)
{
    count_held(MAPPINGS, -1);
    return (int)syscall(SYS_munmap, place, bytes);
}

/* Pages count against the process's limits from the moment that they can be written. */
int mprotect(void *place, size_t bytes, int access)
{
    return access & PROT_WRITE && IS_REFUSED ? -1
                                             : (int)syscall(SYS_mprotect, place, bytes, access);
}

static int call_hwloc(const char *name, void *topology)
{
    if (refuses(name, NULL))
        return -1;
    int (*function)(void *);
    *(void **)&function = dlsym(RTLD_NEXT, name);
    is_in_hwloc = true;
    int result = function(topology);
    is_in_hwloc = false;
    return result;
}

static void *call_libarchive(const char *name, const void *caller)
{
    void *(*function)(void);
    *(void **)&function = dlsym(RTLD_NEXT, name);
    return refuses(name, caller) ? NULL : function();
}

#define CONSTRUCTOR_OF_LIBARCHIVE(name)                             \
    void *name(void)                                                \
    {                                                               \
        return call_libarchive(#name, __builtin_return_address(0)); \
    }
CONSTRUCTOR_OF_LIBARCHIVE(archive_read_new)
CONSTRUCTOR_OF_LIBARCHIVE(archive_write_new)
CONSTRUCTOR_OF_LIBARCHIVE(archive_entry_new)

int hwloc_topology_init(void *topology)
{
    return call_hwloc(__func__, topology);
}

int hwloc_topology_load(void *topology)
{
    return call_hwloc(__func__, topology);
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

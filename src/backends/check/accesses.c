/* Every load and store of a kernel comes here first. The compiler makes these calls for
 * AddressSanitizer, and ferry-cc renames them. */
#include "backends/check/parts.h"

#include <dlfcn.h>
#include <string.h>

enum { PAGE_BYTES = 4096, REMEMBERED_PAGES = 64, REMEMBERED_LOADS = 32 };

/* gcc makes no call for a store to what it has just loaded, as in `x[0] += 1`. Such a store shows
 * as a change to the memory of a recent load. */
typedef struct {
    const void *pointer;
    size_t bytes;
    const char *memory;
    char value[64];
} recent_load;

static recent_load loads[REMEMBERED_LOADS];
static size_t load_count;

static void note(const void *pointer, size_t bytes, unsigned access, const char *memory)
{
    if (access & CHECK_WRITE)
        ferry_check_may_store();
    ferry_check_note_access((uintptr_t)pointer, bytes,
                            access | (ferry_check.in_atomic ? CHECK_ATOMIC : 0), memory);
}

static size_t kept_bytes(const recent_load *load)
{
    return load->bytes < sizeof load->value ? load->bytes : sizeof load->value;
}

static void look_for_store(const recent_load *load)
{
    /* Neighbouring bytes may be another lane's, so only those that changed count. */
    const char *now = load->pointer;
    if (memcmp(now, load->value, kept_bytes(load)) == 0)
        return;
    for (size_t k = 0; k < kept_bytes(load); k++) {
        if (now[k] != load->value[k])
            note(now + k, 1, CHECK_WRITE, load->memory);
    }
}

static void remember_load(const void *pointer, size_t bytes, const char *memory)
{
    recent_load *load = &loads[load_count % REMEMBERED_LOADS];
    if (load_count++ >= REMEMBERED_LOADS)
        look_for_store(load);
    load->pointer = pointer;
    load->bytes = bytes;
    load->memory = memory;
    memcpy(load->value, pointer, kept_bytes(load));
}

void ferry_check_forget_loads(void)
{
    load_count = 0;
}

void ferry_check_settle_stores(void)
{
    for (size_t k = 0; k < load_count && k < REMEMBERED_LOADS; k++)
        look_for_store(&loads[k]);
    ferry_check_forget_loads();
}

static bool is_within(uintptr_t address, size_t bytes, const void *start, size_t room)
{
    return address - (uintptr_t)start < room && bytes <= room - (address - (uintptr_t)start);
}

/* Constant tables and string literals. */
static bool is_in_program(const void *address)
{
    static uintptr_t known[REMEMBERED_PAGES];
    uintptr_t page = (uintptr_t)address / PAGE_BYTES;
    Dl_info file;
    if (known[page % REMEMBERED_PAGES] != page && dladdr(address, &file))
        known[page % REMEMBERED_PAGES] = page;
    return page && known[page % REMEMBERED_PAGES] == page;
}

__attribute__((noinline)) static void inspect(const void *pointer, size_t bytes, unsigned access)
{
    uintptr_t address = (uintptr_t)pointer;
    const ferry_task_ *task = &ferry_check.task;
    if (!ferry_check.lane_started || bytes == 0 ||
        is_within(address, bytes, ferry_fiber_stack(ferry_check.lane), FIBER_STACK_BYTES) ||
        is_within(address, bytes, task->work, sizeof *task->work) ||
        is_within(address, bytes, task->failure, sizeof *task->failure))
        return;
    if (is_within(address, bytes, ferry_check.exchange, CHECK_EXCHANGE_BYTES)) {
        ferry_check_note_access(address, bytes, access, "a collective's memory");
        return;
    }
    bool in_scratch = is_within(address, bytes, task->scratch, (size_t)task->work->scratch_bytes);
    const char *does = access & CHECK_WRITE ? "writes" : "reads";
    if (in_scratch)
        ferry_check_require_arrived(pointer, bytes, does);
    if (in_scratch || ferry_check_is_device_memory(address, bytes)) {
        const char *memory = in_scratch ? "scratch" : "device memory";
        note(pointer, bytes, access, memory);
        if (access == CHECK_READ)
            remember_load(pointer, bytes, memory);
        return;
    }
    if (is_within(address, 1, task->scratch - CHECK_SCRATCH_GAP_BYTES,
                  CHECK_SCRATCH_BYTES + 2 * CHECK_SCRATCH_GAP_BYTES))
        ferry_check_failed(ferry_check_site(),
                           "lane %d %s byte %td of scratch, but the launch gave %d",
                           ferry_check.lane, does, (const char *)pointer - task->scratch,
                           task->work->scratch_bytes);
    if ((access & CHECK_WRITE) || !is_in_program(pointer))
        ferry_check_failed(
            ferry_check_site(),
            "lane %d %s %zu bytes at %p, which is outside every allocation of the device: an "
            "index is out of range, or the pointer is the host's or was freed",
            ferry_check.lane, does, bytes, pointer);
}

void ferry_check_atomic_(bool begins)
{
    ferry_check_settle_stores();
    ferry_check.in_atomic = begins;
}

void ferry_check_alignment_(const void *address, size_t bytes, const char *file, int line)
{
    if ((uintptr_t)address % bytes != 0)
        ferry_check_failed((check_site){file, line}, "the address %p is not aligned to %zu bytes",
                           address, bytes);
}

__attribute__((noinline)) static void move(void *to, const void *from, size_t bytes)
{
    inspect(from, bytes, CHECK_READ);
    inspect(to, bytes, CHECK_WRITE);
    memmove(to, from, bytes);
}

__attribute__((noinline)) static void fill(void *to, int byte, size_t bytes)
{
    inspect(to, bytes, CHECK_WRITE);
    memset(to, byte, bytes);
}

/* Passing a kernel its arguments calls hooks after the stack is poisoned, and what their work left
 * there would pass for variables set outside the outer loop. So they poison it again, and keep
 * their own frames small enough for those arguments to cover. */
#define WITHOUT_TRACE(work)                                             \
    do {                                                                \
        work;                                                           \
        if (ferry_check.keeps_poison && ferry_check_in_watched_stack()) \
            ferry_check_poison_dead_stack();                            \
    } while (0)

#define HOOK(result, name, parameters)         \
    FERRY_API result ferry__##name parameters; \
    __attribute__((no_sanitize("address", "undefined"))) result ferry__##name parameters

// clang-format off
#define ACCESS_HOOKS(bytes) \
    HOOK(void, load##bytes, (const void *at)) { WITHOUT_TRACE(inspect(at, bytes, CHECK_READ)); } \
    HOOK(void, store##bytes, (const void *at)) { WITHOUT_TRACE(inspect(at, bytes, CHECK_WRITE)); }

ACCESS_HOOKS(1) ACCESS_HOOKS(2) ACCESS_HOOKS(4) ACCESS_HOOKS(8) ACCESS_HOOKS(16)

HOOK(void, loadN, (const void *at, size_t bytes)) { WITHOUT_TRACE(inspect(at, bytes, CHECK_READ)); }
HOOK(void, storeN, (const void *at, size_t bytes)) { WITHOUT_TRACE(inspect(at, bytes, CHECK_WRITE)); }
HOOK(void, init, (void)) {}
HOOK(void, version_mismatch_check_v8, (void)) {}
HOOK(void, handle_no_return, (void)) {}

HOOK(void *, memmove, (void *to, const void *from, size_t bytes))
{
    WITHOUT_TRACE(move(to, from, bytes));
    return to;
}

HOOK(void *, memcpy, (void *to, const void *from, size_t bytes))
{
    WITHOUT_TRACE(move(to, from, bytes));
    return to;
}

HOOK(void *, memset, (void *to, int byte, size_t bytes))
{
    WITHOUT_TRACE(fill(to, byte, bytes));
    return to;
}
// clang-format on

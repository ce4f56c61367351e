/* The check device's memory: pages that the host can touch only during a launch or a copy. */
#include "backends/check/parts.h"

#include "runtime/address_tree.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* Unused addresses after each allocation, so that an overrun does not land in the next. */
enum { GAP_BYTES = 1 << 20 };

typedef struct {
    address_node node;
    char *start;
    size_t bytes;
    bool host_may_touch;
} region;

static address_node *regions;
static const region *last_found;
static struct sigaction earlier_handler;

/* A NaN as a float and as a double, and a wild index as an integer. */
void ferry_check_poison(void *memory, size_t bytes)
{
    for (size_t k = 0; k < bytes; k++)
        ((unsigned char *)memory)[k] = (unsigned char)(0xFFFDA5A5U >> k % 4 * 8);
}

ferry_status ferry_check_allocate(size_t bytes, bool host_may_touch, void **address)
{
    region *made = malloc(sizeof *made);
    char *start = mmap(NULL, bytes + GAP_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!made || start == MAP_FAILED || mprotect(start, bytes, PROT_READ | PROT_WRITE) != 0) {
        if (start != MAP_FAILED)
            munmap(start, bytes + GAP_BYTES);
        free(made);
        return ferry_fail(FERRY_ERROR_MEMORY, "the host has no memory for %zu bytes", bytes);
    }
    ferry_check_poison(start, bytes);
    if (!host_may_touch)
        mprotect(start, bytes, PROT_NONE);
    *made = (region){{.address = (uintptr_t)start}, start, bytes, host_may_touch};
    ferry_insert_node(&regions, &made->node);
    *address = start;
    return FERRY_OK;
}

void ferry_check_release(const void *address)
{
    region *freed = (region *)ferry_remove_node(&regions, (uintptr_t)address);
    last_found = NULL;
    munmap(freed->start, freed->bytes + GAP_BYTES);
    free(freed);
}

static bool protect_regions(const address_node *root, int access)
{
    if (!root)
        return true;
    const region *own = (const region *)root;
    bool succeeded = protect_regions(root->child[0], access);
    succeeded &= own->host_may_touch || mprotect(own->start, own->bytes, access) == 0;
    return protect_regions(root->child[1], access) && succeeded;
}

void ferry_check_hide_memory(void)
{
    protect_regions(regions, PROT_NONE);
}

ferry_status ferry_check_expose_memory(void)
{
    if (protect_regions(regions, PROT_READ | PROT_WRITE))
        return FERRY_OK;
    ferry_check_hide_memory();
    return ferry_fail(FERRY_ERROR_MEMORY, "the host has no memory for the check device's arrays");
}

static bool holds(const region *which, uintptr_t address, size_t bytes)
{
    size_t offset = address - (uintptr_t)which->start;
    return offset < which->bytes && bytes <= which->bytes - offset;
}

bool ferry_check_is_device_memory(uintptr_t address, size_t bytes)
{
    if (last_found && holds(last_found, address, bytes))
        return true;
    last_found = (const region *)ferry_node_at_or_below(regions, address);
    return last_found && holds(last_found, address, bytes);
}

/* Says why, and lets the fault happen again for whoever handled faults before: a sanitizer, or the
 * system, which ends the process. */
static void explain_fault(int signal, siginfo_t *fault, void *context)
{
    static const char message[] =
        "ferry: host code touched memory of the check device, which a GPU's would "
        "not allow either: use ferry_copy or a mirror\n";
    (void)context;
    if (ferry_check_is_device_memory((uintptr_t)fault->si_addr, 1))
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
    sigaction(signal, &earlier_handler, NULL);
    if (fault->si_code <= 0)
        raise(signal); /* it was sent, and will not recur */
}

void ferry_check_catch_host_accesses(void)
{
    struct sigaction handler = {.sa_sigaction = explain_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &handler, &earlier_handler);
}

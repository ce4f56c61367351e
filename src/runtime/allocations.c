#include "runtime/allocations.h"

#include "runtime/address_tree.h"
#include "runtime/forks.h"

#include <inttypes.h>
#include <pthread.h>

typedef struct {
    address_node node;
    allocation made;
    hold *holds;
} entry;

/* Every launch searches it, and few calls change it. */
static address_node *tree, *spare_entries;
static size_t host_bytes, device_bytes[MAX_DEVICES_IN_ALL];
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

static void lock_tree(void)
{
    pthread_rwlock_wrlock(&lock);
}

static void unlock_tree(void)
{
    pthread_rwlock_unlock(&lock);
}

/* Unlocking would not do: the lock knows its writer by a thread id, which has changed. */
static void renew_lock(void)
{
    pthread_rwlock_init(&lock, NULL);
}

AT_FORK(lock_tree, unlock_tree, renew_lock);

/* The devices that use the host's memory share it. */
static size_t *bytes_in_use(const device_record *device)
{
    return device->found.traits.uses_host_memory ? &host_bytes : &device_bytes[device->index];
}

static void recycle(entry *unused)
{
    unused->node.child[0] = spare_entries;
    spare_entries = &unused->node;
}

/* Entries come in slabs. One by one they would lie among the host's arrays, and a search would
 * touch a page for each. */
static entry *new_entry(void)
{
    static size_t made_so_far;
    if (!spare_entries) {
        size_t count = made_so_far + 64;
        entry *slab = malloc(count * sizeof *slab);
        if (!slab)
            return NULL;
        made_so_far += count;
        while (--count > 0)
            recycle(&slab[count]);
        return slab;
    }
    entry *taken = (entry *)spare_entries;
    spare_entries = taken->node.child[0];
    return taken;
}

ferry_status ferry_remember_allocation(const allocation *made)
{
    lock_tree();
    entry *added = new_entry();
    if (added) {
        *added = (entry){{.address = (uintptr_t)made->start.address}, *made, NULL};
        ferry_insert_node(&tree, &added->node);
        if (made->space == FERRY_DEVICE_MEMORY)
            *bytes_in_use(made->device) += made->bytes;
    }
    unlock_tree();
    return added ? FERRY_OK
                 : ferry_fail(FERRY_ERROR_MEMORY, "no host memory to record an allocation");
}

static ferry_status remove_entry(const void *address, allocation *forgotten)
{
    entry *found = (entry *)ferry_node_at_or_below(tree, (uintptr_t)address);
    if (!found || found->made.start.address != address)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "cannot free %p: no allocation starts there",
                          address);
    if (found->holds)
        return ferry_fail(FERRY_ERROR_ARGUMENT,
                          "cannot free %p while a graph uses it, as %s of kernel %s: "
                          "destroy the graph first",
                          address, found->holds->parameter, found->holds->kernel);
    ferry_remove_node(&tree, (uintptr_t)address);
    *forgotten = found->made;
    if (forgotten->space == FERRY_DEVICE_MEMORY)
        *bytes_in_use(forgotten->device) -= forgotten->bytes;
    recycle(found);
    return FERRY_OK;
}

ferry_status ferry_forget_allocation(const void *address, allocation *forgotten)
{
    lock_tree();
    const ferry_status status = remove_entry(address, forgotten);
    unlock_tree();
    return status;
}

bool ferry_hold_allocation(const void *address, hold *taken)
{
    lock_tree();
    entry *found = (entry *)ferry_node_at_or_below(tree, (uintptr_t)address);
    const bool is_inside = found && (uintptr_t)address - found->node.address <= found->made.bytes;
    if (is_inside) {
        taken->next = found->holds;
        taken->link = &found->holds;
        if (taken->next)
            taken->next->link = &taken->next;
        found->holds = taken;
    }
    unlock_tree();
    return is_inside;
}

void ferry_drop_hold(hold *taken)
{
    lock_tree();
    *taken->link = taken->next;
    if (taken->next)
        taken->next->link = taken->link;
    unlock_tree();
}

size_t ferry_allocated_bytes(const device_record *device)
{
    pthread_rwlock_rdlock(&lock);
    size_t bytes = *bytes_in_use(device);
    pthread_rwlock_unlock(&lock);
    return bytes;
}

location ferry_locate(const void *address)
{
    location where = {{(void *)address, NULL, 0}, NULL, SIZE_MAX, false};
    pthread_rwlock_rdlock(&lock);
    const entry *found = (const entry *)ferry_node_at_or_below(tree, (uintptr_t)address);
    if (found) {
        const allocation *below = &found->made;
        size_t offset = (uintptr_t)address - found->node.address;
        if (offset <= below->bytes)
            where = (location){{(void *)address, below->start.allocation, offset},
                               below->device,
                               below->bytes - offset,
                               below->space != FERRY_DEVICE_MEMORY};
    }
    pthread_rwlock_unlock(&lock);
    return where;
}

ferry_status ferry_locate_span(const char *role, const void *address, size_t bytes, location *where)
{
    *where = ferry_locate(address);
    if (!address)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the %s of %zu bytes is NULL", role, bytes);
    if (bytes > where->bytes_left)
        return ferry_fail(
            FERRY_ERROR_ARGUMENT,
            "the %s of %zu bytes starts %zu bytes before the end of its allocation of %zu", role,
            bytes, where->bytes_left, where->place.offset + where->bytes_left);
    return FERRY_OK;
}

bool ferry_is_private(const location *where)
{
    return where->owner && !where->owner->found.traits.uses_host_memory && !where->is_shared;
}

bool ferry_is_on_device(const device_record *device, const location *where)
{
    if (where->owner)
        return where->owner == device && !where->is_shared;
    return device->backend->reaches &&
           device->backend->reaches(device->found.state, where->place.address);
}

bool ferry_can_reach(const device_record *device, const location *where)
{
    if (device->found.traits.uses_host_memory)
        return !ferry_is_private(where);
    return where->owner == device || ferry_is_on_device(device, where);
}

ferry_status ferry_require_reachable(const device_record *device, const char *role,
                                     const void *address, size_t bytes)
{
    location where;
    FERRY_TRY(ferry_locate_span(role, address, bytes, &where));
    if (ferry_can_reach(device, &where))
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_ARGUMENT, "the %s is not memory of %s", role, device->name);
}

ferry_status ferry_size_in_bytes(ferry_index count, size_t element_bytes, size_t *bytes)
{
    if (count < 0)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "a count of %" PRId64 " elements is negative",
                          count);
    if (__builtin_mul_overflow((size_t)count, element_bytes, bytes) || *bytes > INT64_MAX)
        return ferry_fail(FERRY_ERROR_MEMORY,
                          "the size of %" PRId64 " elements of %zu bytes overflows", count,
                          element_bytes);
    return FERRY_OK;
}

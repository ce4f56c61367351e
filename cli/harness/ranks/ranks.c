#include "ranks.h"

#include "harness/interrupt.h"
#include "harness/machine.h"
#include "terminal/terminal.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[HOST_NAME_MAX + 1];
} host_name;

static const transport *others;
static host_name *hosts;

static struct {
    ferry_status status;
    int signal_number;
    char message[MESSAGE_BYTES];
} stop;

ferry_status join_ranks(const transport *link)
{
    others = link;
    host_name own = {0};
    gethostname(own.text, sizeof own.text - 1);
    make_printable(own.text, false);
    return gather_on_first_rank(&own, sizeof own, &hosts);
}

const transport *ranks_transport(void)
{
    return others;
}

int own_rank(void)
{
    return others ? others->own : 0;
}

int rank_count(void)
{
    return others ? others->count : 1;
}

const char *host_of_rank(int rank)
{
    return hosts ? hosts[rank].text : "";
}

ferry_status check_ranks(void)
{
    return stop.status == FERRY_OK ? FERRY_OK : ferry_fail(stop.status, "%s", stop.message);
}

int stopping_signal(void)
{
    return stop.signal_number;
}

/* Small enough for a double to hold. */
static uint32_t hash_of(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    return hash;
}

static ferry_status hold_meeting(ferry_status status, const char *purpose)
{
    enum { IS_WELL, LOWEST_PURPOSE, HIGHEST_PURPOSE, SIGNAL, VALUES };
    int signal_number = noted_signal();
    if (signal_number)
        status = ferry_fail(FERRY_ERROR_DEVICE, "interrupted");
    double own = hash_of(purpose);
    double lowest[VALUES] = {status == FERRY_OK, own, -own, -signal_number};
    others->meet(status, lowest, VALUES);
    bool is_well = lowest[IS_WELL] > 0;
    if (is_well && lowest[LOWEST_PURPOSE] == -lowest[HIGHEST_PURPOSE])
        return FERRY_OK;
    if (is_well && own != lowest[LOWEST_PURPOSE])
        status = ferry_fail(FERRY_ERROR_ARGUMENT,
                            "it has come to '%s', and another rank to something else; give all "
                            "ranks the same command and the same kind of device",
                            purpose);
    stop.signal_number = (int)-lowest[SIGNAL];
    stop.status = others->agree(status);
    snprintf(stop.message, sizeof stop.message, "%s", ferry_error());
    if (own_rank() == 0)
        print_error_message("%s", stop.message);
    return stop.status;
}

ferry_status meet_ranks(const char *purpose)
{
    FERRY_TRY(check_ranks());
    return has_other_ranks() ? hold_meeting(FERRY_OK, purpose) : FERRY_OK;
}

/* The library's own agreements put the rank first, and it must stay there. */
static bool names_rank(const char *message)
{
    return !strncmp(message, "rank ", 5) && isdigit((unsigned char)message[5]);
}

ferry_status stop_ranks(const char *subject, ferry_status status)
{
    FERRY_TRY(check_ranks());
    if (subject && !names_rank(ferry_error()))
        ferry_fail(status, "%s: %s", subject, ferry_error());
    return hold_meeting(status, "");
}

ferry_status combine_over_ranks(combination how, double *values, int count)
{
    static const char *const names[] = {"a sum", "a minimum", "a maximum"};
    if (!has_other_ranks())
        return FERRY_OK;
    FERRY_TRY(meet_ranks(format_text("%s of %d", names[how], count).text));
    ferry_status status = others->combine(how, values, count);
    return status == FERRY_OK ? status : stop_ranks(NULL, status);
}

static double combined(combination how, double value)
{
    combine_over_ranks(how, &value, 1);
    return value;
}

double sum_over_ranks(double value)
{
    return combined(RANKS_SUM, value);
}

double lowest_of_ranks(double value)
{
    return combined(RANKS_LOWEST, value);
}

double highest_of_ranks(double value)
{
    return combined(RANKS_HIGHEST, value);
}

bool on_all_ranks(bool holds)
{
    return lowest_of_ranks(holds) > 0;
}

ferry_status fetch_from_ranks(array_run held, array_run wanted, size_t element_bytes)
{
    if (has_other_ranks()) {
        FERRY_TRY(meet_ranks(format_text("fetching elements of %zu bytes", element_bytes).text));
        return others->fetch(held, wanted, element_bytes);
    }
    array_run to = common_run(wanted, held, element_bytes);
    array_run from = common_run(held, wanted, element_bytes);
    if (to.elements && from.elements)
        memmove(to.elements, from.elements, (size_t)to.count * element_bytes);
    return FERRY_OK;
}

ferry_status gather_on_first_rank(const void *record, size_t bytes, void *pointer_address)
{
    array_run all = {.count = own_rank() == 0 ? rank_count() : 0};
    if (all.count)
        all.elements = calloc((size_t)all.count, bytes);
    memcpy(pointer_address, &all.elements, sizeof all.elements);
    if (all.count && !all.elements)
        return out_of_host_memory();
    return fetch_from_ranks((array_run){(void *)record, own_rank(), 1}, all, bytes);
}

ferry_status copy_from_first_rank(void *record, size_t bytes)
{
    bool is_first = own_rank() == 0;
    return fetch_from_ranks((array_run){record, 0, is_first}, (array_run){record, 0, !is_first},
                            bytes);
}

int ranks_sharing(const char *name)
{
    int count = 1;
    if (has_other_ranks() && meet_ranks("counting a node's ranks") == FERRY_OK) {
        ferry_status status = others->count_on_node(hash_of(name), &count);
        if (status != FERRY_OK)
            stop_ranks(NULL, status);
    }
    return count;
}

ferry_status find_own_device(const char *name, const ferry_device **device)
{
    if (!has_other_ranks())
        return ferry_find_device(name, device);
    FERRY_TRY(meet_ranks("finding a device"));
    return others->find_device(name, device);
}

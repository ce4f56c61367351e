/* The processes that run one command together. Plain `ferry` is a single rank, for which all this
 * does nothing.
 *
 * Whatever involves other ranks begins with a meeting. A rank that fails just returns, and whoever
 * reports the failure calls stop_ranks(), which joins the others' next meeting, whichever that is.
 * From then on every meeting fails at once, so all ranks unwind and none waits for another. */
#ifndef CLI_HARNESS_RANKS_RANKS_H
#define CLI_HARNESS_RANKS_RANKS_H

#include "transport.h"

/* For ferry-mpi, before anything else. `link` must last. */
ferry_status join_ranks(const transport *link);

/* NULL in plain `ferry`. Meet before calling it, with nothing that can fail in between. */
const transport *ranks_transport(void);

int own_rank(void);
int rank_count(void);

static inline bool has_other_ranks(void)
{
    return rank_count() > 1;
}

/* Only rank 0 of ferry-mpi knows it. */
const char *host_of_rank(int rank);

/* Waits for all ranks. Fails if one has failed or was interrupted, or came for another purpose. */
ferry_status meet_ranks(const char *purpose);

/* Ends the work of several ranks, with ferry_error() after `subject`, which may be NULL. Rank 0
 * prints the first such message, and all get it and its status. */
ferry_status stop_ranks(const char *subject, ferry_status status);

/* That failure again, or FERRY_OK if there has been none. */
ferry_status check_ranks(void);

/* The signal that stopped the ranks, or 0. */
int stopping_signal(void);

/* Replaces each value by the ranks' combined one. */
ferry_status combine_over_ranks(combination how, double *values, int count);

/* These give the rank's own value back once the ranks have stopped. */
double sum_over_ranks(double value);
double lowest_of_ranks(double value);
double highest_of_ranks(double value);
bool on_all_ranks(bool holds);

/* Fills `wanted` from the runs that the ranks hold. Elements that none holds stay as they are. */
ferry_status fetch_from_ranks(array_run held, array_run wanted, size_t element_bytes);

/* Rank 0 gets each rank's record, in order and from malloc. The others get NULL. */
ferry_status gather_on_first_rank(const void *record, size_t bytes, void *pointer_address);

/* Overwrites the record with rank 0's. */
ferry_status copy_from_first_rank(void *record, size_t bytes);

/* How many ranks of this node pass the same name, this one included. */
int ranks_sharing(const char *name);

/* As ferry_find_device, but a node's ranks take its devices in turn. */
ferry_status find_own_device(const char *name, const ferry_device **device);

#endif

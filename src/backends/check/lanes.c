/* Runs a block's lanes in turn, each until it waits for others, and lets on those that have met. */
#include "backends/check/parts.h"

#include <stdio.h>
#include <string.h>

typedef enum { READY, AT_BARRIER, AT_SEGMENT_BARRIER, AT_SHUFFLE, FINISHED } lane_state;

typedef struct {
    lane_state state;
    check_site site;
    int width, source;
    uint32_t offered, received;
} lane;

static lane lanes[FERRY_MAX_TEAM_SIZE_];

static void wait_at(lane_state state, int width, check_site site)
{
    lane *me = &lanes[ferry_check.lane];
    ferry_check_settle_stores();
    me->state = state;
    me->width = width;
    me->site = site;
    ferry_yield_fiber();
    ferry_check.lane_started = true;
}

void ferry_check_barrier_(const char *file, int line)
{
    ferry_check_may_synchronise((check_site){file, line});
    wait_at(AT_BARRIER, ferry_check.lane_count, (check_site){file, line});
}

void ferry_check_segment_barrier_(int width, const char *file, int line)
{
    wait_at(AT_SEGMENT_BARRIER, width, (check_site){file, line});
}

uint32_t ferry_check_shuffle_(uint32_t word, int source, int width, const char *file, int line)
{
    lane *me = &lanes[ferry_check.lane];
    me->offered = word;
    me->source = source & (width - 1);
    wait_at(AT_SHUFFLE, width, (check_site){file, line});
    return me->received;
}

static bool wait_together(const lane *a, const lane *b)
{
    return a->state == b->state && a->width == b->width && a->site.line == b->site.line &&
           (a->site.file == b->site.file || strcmp(a->site.file, b->site.file) == 0);
}

/* The first lane that `waiting` needs and that is not with it, or -1. */
static int first_absent(int waiting)
{
    int width = lanes[waiting].width, first = waiting / width * width;
    for (int k = first; k < first + width; k++) {
        if (!wait_together(&lanes[waiting], &lanes[k]))
            return k;
    }
    return -1;
}

static void let_on(int first)
{
    lane *met = &lanes[first];
    if (met->state == AT_BARRIER)
        ferry_check_team_met();
    else if (met->state == AT_SEGMENT_BARRIER)
        ferry_check_segment_met(first, met->width);
    for (int k = 0; k < met->width; k++) {
        if (met[k].state == AT_SHUFFLE)
            met[k].received = met[met[k].source].offered;
        met[k].state = READY;
    }
}

static void report_deadlock(int waiting)
{
    int absent = first_absent(waiting);
    char text[200], elsewhere[40] = "has left the kernel";
    if (lanes[absent].state != FINISHED)
        snprintf(elsewhere, sizeof elsewhere, "waits at line %d", lanes[absent].site.line);
    snprintf(text, sizeof text,
             "only some lanes reach this collective or barrier: lane %d waits here, but lane %d %s",
             waiting, absent, elsewhere);
    ferry_check_record(FERRY_FAILED_AS_TOLD_, lanes[waiting].site, text, 0, 0);
}

/* Whether any lane can go on. */
static bool arrange_meetings(void)
{
    bool any = false;
    int stuck = -1;
    for (int k = 0; k < ferry_check.lane_count; k++) {
        if (lanes[k].state == READY || lanes[k].state == FINISHED)
            continue;
        if (k % lanes[k].width == 0 && first_absent(k) < 0) {
            let_on(k);
            any = true;
        } else if (stuck < 0) {
            stuck = k;
        }
    }
    if (!any && stuck >= 0)
        report_deadlock(stuck);
    return any;
}

static void run_lane(void)
{
    for (;;) {
        ferry_check.lane_started = false;
        ferry_check_begin_lane();
        ferry_check.entry(&ferry_check.task);
        wait_at(FINISHED, 1, (check_site){"", 0});
    }
}

bool ferry_check_run_block(void)
{
    ferry_check.is_abandoned = ferry_check.in_atomic = false;
    ferry_check_forget_loads();
    ferry_check_forget_copies();
    ferry_check_team_met();
    for (int k = 0; k < ferry_check.lane_count; k++)
        lanes[k].state = READY;
    do {
        for (int k = 0; !ferry_check.is_abandoned && k < ferry_check.lane_count; k++) {
            ferry_check.lane = k;
            if (lanes[k].state == READY)
                ferry_resume_fiber(k, run_lane);
        }
    } while (!ferry_check.is_abandoned && arrange_meetings());
    if (ferry_check.is_abandoned)
        ferry_forget_fibers();
    return !ferry_check.is_abandoned;
}

int ferry_check_lane_(void)
{
    return ferry_check.lane;
}

int ferry_check_lane_count_(void)
{
    return ferry_check.lane_count;
}

int ferry_check_warp_(void)
{
    return ferry_check.warp;
}

void *ferry_check_exchange_(void)
{
    return ferry_check.exchange;
}

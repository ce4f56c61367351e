/* Follows each lane into and out of loops, and holds it to the rules of each level.
 *
 * Variables are watched as bytes of the kernel's stack frame, which are compared at each step into
 * or out of a loop's body. A byte belongs to the outermost depth at which any lane changed it, and
 * must not change deeper in. The first lane starts on a poisoned stack, so whatever is not poison
 * when it reaches the outer loop was set outside that loop. */
#include "backends/check/parts.h"

#include <string.h>

enum { UNOWNED = UINT8_MAX };

/* Reading another function's frame is the point, and would upset the sanitizers. */
#define READS_FRAMES __attribute__((no_sanitize("address", "undefined")))

static uint8_t owners[WATCHED_BYTES]; /* by distance from the top of the stack */
static check_site kernel_site;

static bool is_first_lane(void)
{
    return ferry_check.lane == 0 && ferry_check.task.block == 0;
}

ferry_status ferry_check_begin_launch(const ferry_kernel_ *kernel)
{
    for (int k = 0; k < ferry_check.lane_count; k++) {
        if (!ferry_check.rules[k] && !(ferry_check.rules[k] = malloc(sizeof(lane_rules))))
            return ferry_fail(FERRY_ERROR_MEMORY, "no host memory to watch %d lanes",
                              ferry_check.lane_count);
    }
    memset(owners, UNOWNED, sizeof owners);
    kernel_site = (check_site){kernel->file, kernel->line};
    return FERRY_OK;
}

void ferry_check_begin_lane(void)
{
    lane_rules *lane = running_lane();
    lane->depth = lane->exemption_count = 0;
    lane->inside[0].place = FERRY_IN_KERNEL_;
    lane->inside[0].site = lane->last_passed = kernel_site;
    lane->in_own_work = false;
    lane->watched_words = 0;
    ferry_check.keeps_poison = false;
}

size_t ferry_check_start_(void)
{
    ferry_check.lane_started = true;
    ferry_check.keeps_poison = is_first_lane();
    return is_first_lane() ? WATCHED_BYTES : 1;
}

static bool is_exempt(const lane_rules *lane, uintptr_t address)
{
    for (int k = 0; k < lane->exemption_count; k++) {
        if (lane->exemptions[k].depth == lane->depth &&
            address - lane->exemptions[k].address < lane->exemptions[k].bytes)
            return true;
    }
    return false;
}

static void note_change(const lane_rules *lane, const char *byte)
{
    uint8_t *owner = &owners[(const char *)stack_top() - 1 - byte];
    if (*owner >= lane->depth)
        *owner = (uint8_t)lane->depth;
    else if (!is_exempt(lane, (uintptr_t)byte))
        ferry_check_failed(
            ferry_check_site(),
            "this loop or block changes a variable from outside it, of which each lane has "
            "its own copy: declare it inside, or use a reduction, scan or broadcast");
}

/* The first word from `w` on that differs, or `count`. Most do not, so they go four at a time. */
READS_FRAMES static size_t next_change(const stack_word *frame, const stack_word *snapshot,
                                       size_t w, size_t count)
{
    while (w + 4 <= count && !((frame[w] ^ snapshot[w]) | (frame[w + 1] ^ snapshot[w + 1]) |
                               (frame[w + 2] ^ snapshot[w + 2]) | (frame[w + 3] ^ snapshot[w + 3])))
        w += 4;
    while (w < count && frame[w] == snapshot[w])
        w++;
    return w;
}

READS_FRAMES static void compare_variables(bool judged)
{
    ferry_check_settle_stores();
    lane_rules *lane = running_lane();
    size_t count = lane->watched_words;
    const stack_word *frame = stack_top() - count;
    for (size_t w = 0; (w = next_change(frame, lane->snapshot, w, count)) < count; w++) {
        stack_word changed = frame[w] ^ lane->snapshot[w];
        lane->snapshot[w] = frame[w];
        for (size_t k = 0; judged && k < sizeof changed; k++) {
            if (((const char *)&changed)[k])
                note_change(lane, (const char *)(frame + w) + k);
        }
    }
}

void ferry_check_watch_(const void *lowest)
{
    lane_rules *lane = running_lane();
    ferry_check.keeps_poison = false;
    size_t bytes = (size_t)((const char *)stack_top() - (const char *)lowest);
    lane->watched_words = (bytes < WATCHED_BYTES ? bytes : WATCHED_BYTES) / sizeof(stack_word);
    memset(lane->snapshot, FERRY_STACK_POISON_, lane->watched_words * sizeof(stack_word));
    compare_variables(is_first_lane());
}

void ferry_check_may_change_(const void *variable, size_t bytes)
{
    lane_rules *lane = running_lane();
    if (lane->exemption_count == MAX_EXEMPTIONS)
        return;
    lane->exemptions[lane->exemption_count].address = (uintptr_t)variable;
    lane->exemptions[lane->exemption_count].bytes = bytes;
    lane->exemptions[lane->exemption_count++].depth = lane->depth + 1;
}

static void refuse_nesting(check_site inner, const char *what)
{
    ferry_check_failed(
        inner, "only some lanes reach this %s, since it stands inside the loop or block at line %d",
        what, ferry_check_site().line);
}

void ferry_check_open_(ferry_code_place_ place, const char *file, int line)
{
    lane_rules *lane = running_lane();
    check_site site = {file, line};
    ferry_code_place_ needed = place == FERRY_IN_LOOP_ ? FERRY_IN_TEAM_ : FERRY_IN_GROUP_;
    if (my_place() > needed)
        refuse_nesting(site, "collective");
    if (my_place() != needed)
        ferry_check_failed(site, "this must stand directly inside %s",
                           needed == FERRY_IN_TEAM_ ? "FERRY_TEAMS" : "FERRY_GROUPS");
    while (lane->exemption_count && lane->exemptions[lane->exemption_count - 1].depth > lane->depth)
        lane->exemption_count--;
    ferry_check_settle_stores();
    lane->last_passed = site;
}

void ferry_check_may_synchronise(check_site barrier)
{
    if (my_place() != FERRY_IN_KERNEL_ && my_place() != FERRY_IN_TEAM_)
        refuse_nesting(barrier, "barrier");
}

void ferry_check_enter_(ferry_code_place_ place, const char *file, int line)
{
    lane_rules *lane = running_lane();
    compare_variables(true);
    lane->last_passed = (check_site){file, line};
    lane->depth++;
    lane->inside[lane->depth].place = place;
    lane->inside[lane->depth].site = lane->last_passed;
}

void ferry_check_leave_(void)
{
    compare_variables(true);
    running_lane()->depth--;
}

void ferry_check_own_work_(bool begins)
{
    compare_variables(begins);
    running_lane()->in_own_work = begins;
}

/* Findings about a piece of hardware against its own ratings, and against the others. */
#include "evidence.h"

#include <string.h>

/* Sound cards reach 75 to 95% of their memory's rating, and 60 to 90% of their link's. A link of
 * half the speed thus stays below the second figure. */
static const double least_of_memory = 0.65, least_of_link = 0.45;
static const double clear_lead = 1.2, least_of_twin = 0.9, least_of_floats = 0.25;

/* The speeds of several ranks are totals, and the ratings and settings are rank 0's alone. */
static bool is_one_card(const evidence *from)
{
    return from->run->ranks <= 1;
}

/* Only some backends tell each rating. */
static const saved_device *device_that_knows(const evidence *from, size_t offset)
{
    const saved_document *run = from->run;
    for (const saved_device *each = from->device; each < run->devices + run->device_count; each++)
        if (each->hardware == from->device && *(const double *)((const char *)each + offset) > 0)
            return each;
    return from->device;
}

#define KNOWN(from, member) device_that_knows(from, offsetof(saved_device, member))->member

/* A speed beyond the rating means that the driver's clock is of another kind. */
void find_memory_share(evidence *from)
{
    double rated = KNOWN(from, rated.memory);
    best_speed best = best_of_hardware(from, from->device, memory_bandwidth);
    if (!is_one_card(from) || best.speed <= 0 || best.speed > rated)
        return;
    bool is_slow = best.speed < least_of_memory * rated;
    say(from, is_slow ? WARNING : REMARK, best.on,
        "%s %.0f%% of the %.0f GB/s that the memory's clock and width allow.",
        is_slow ? "SLOW MEMORY: triad gets only" : "Triad gets", 100 * best.speed / rated,
        rated / 1e9);
}

static double rate_of_copies(const saved_result *result, const char *name)
{
    return saved_is_of(result, "copies") && !strcmp(result->name, name)
               ? saved_rate(result, result->bytes)
               : 0;
}

static double rate_to_device(const saved_result *result)
{
    return rate_of_copies(result, "pinned-to-device");
}

static double rate_from_device(const saved_result *result)
{
    return rate_of_copies(result, "pinned-from-device");
}

static void find_share_of_direction(evidence *from, speed_of *rate, const char *direction)
{
    double rated = KNOWN(from, rated.link);
    best_speed best = best_of_hardware(from, from->device, rate);
    if (best.speed <= 0 || best.speed > rated)
        return;
    bool is_slow = best.speed < least_of_link * rated;
    say(from, is_slow ? WARNING : REMARK, best.on,
        "%s %s it get%s %.0f%% of PCIe %.0f x%.0f (%.0f GB/s).",
        is_slow ? "A SLOW LINK: pinned copies" : "Pinned copies", direction, is_slow ? " only" : "",
        100 * best.speed / rated, KNOWN(from, card.most_link_generation),
        KNOWN(from, card.most_link_width), rated / 1e9);
}

void find_link_share(evidence *from)
{
    if (!is_one_card(from))
        return;
    find_share_of_direction(from, rate_to_device, "to");
    find_share_of_direction(from, rate_from_device, "from");
}

/* A power limit that holds back the hardest cases is the card's normal way to work. */
static void find_throttling(evidence *from)
{
    const saved_document *run = from->run;
    const saved_result *worst = NULL;
    int cases = 0, throttled = 0;
    bool is_fault = false;
    for (const saved_result *each = run->results; each < run->results + run->result_count; each++) {
        if (each->on->hardware != from->device || each->card.clock_hz <= 0)
            continue;
        cases++;
        if (!*each->card.throttled)
            continue;
        throttled++;
        bool is_unusual = strcmp(each->card.throttled, "power limit") != 0;
        if (!worst || is_unusual > is_fault ||
            (is_unusual == is_fault && each->card.clock_hz < worst->card.clock_hz))
            worst = each;
        is_fault |= is_unusual;
    }
    if (worst)
        say(from, is_fault ? WARNING : REMARK, worst->on,
            "%s in %d of %d cases; %s %s ran at %.0f of %.0f MHz (%s).",
            is_fault ? "THROTTLED" : "Throttled", throttled, cases, worst->workload, worst->name,
            worst->card.clock_hz / 1e6, worst->on->card.most_clock_hz / 1e6, worst->card.throttled);
}

void find_card_state(evidence *from)
{
    const saved_device *d = device_that_knows(from, offsetof(saved_device, card.clock_hz));
    const saved_card *card = &d->card;
    find_throttling(from);
    if (card->power_limit_watts < card->default_power_limit_watts && card->power_limit_watts > 0)
        say(from, WARNING, d, "A LOW POWER LIMIT: %.0f W, where its default is %.0f.",
            card->power_limit_watts, card->default_power_limit_watts);
    if (card->link_width > 0 && (card->link_width < card->most_link_width ||
                                 card->link_generation < card->most_link_generation))
        say(from, WARNING, d,
            "A DEGRADED LINK: PCIe %.0f x%.0f at work, where it could be %.0f x%.0f.",
            card->link_generation, card->link_width, card->most_link_generation,
            card->most_link_width);
    if (card->uncorrected_errors > 0)
        say(from, WARNING, d, "MEMORY ERRORS: ECC could not correct %.0f since the driver started.",
            card->uncorrected_errors);
    if (card->ecc == SAVED_NO)
        say(from, REMARK, d, "ECC is off.");
}

static double floats_rate(const saved_result *result)
{
    return saved_is_of(result, "peak") && !strcmp(result->name, "f32")
               ? saved_rate(result, result->flops)
               : 0;
}

/* Both come from one device, or a noisy row could set one core against all. */
void find_slow_doubles(evidence *from)
{
    best_speed doubles = best_of_hardware(from, from->device, doubles_rate);
    double floats = best_of_device(from, doubles.on, floats_rate).speed;
    if (doubles.speed > 0 && doubles.speed < least_of_floats * floats)
        say(from, REMARK, doubles.on, "Doubles run at 1/%.0f of the speed of floats.",
            floats / doubles.speed);
}

/* It stands for the hardware only if it is from the device that has all of it. */
static best_speed speed_of_whole(const evidence *from, const saved_device *hardware,
                                 speed_of *speed)
{
    const saved_document *run = from->run;
    const saved_device *widest = hardware;
    for (const saved_device *each = hardware; each < run->devices + run->device_count; each++)
        if (each->hardware == hardware && each->compute_units > widest->compute_units)
            widest = each;
    return best_of_device(from, widest, speed);
}

static void find_rank_in(evidence *from, speed_of *speed, const char *what)
{
    const saved_document *run = from->run;
    best_speed own = speed_of_whole(from, from->device, speed), next = {0}, twin = {0};
    bool knows_all = true;
    for (const saved_device *each = run->devices; each < run->devices + run->device_count; each++) {
        if (each->hardware != each || each == from->device)
            continue;
        best_speed other = speed_of_whole(from, each, speed);
        knows_all &= other.speed > 0;
        next = other.speed > next.speed ? other : next;
        if (!strcmp(each->model, from->device->model) && other.speed > twin.speed)
            twin = other;
    }
    if (own.speed > 0 && twin.on && own.speed < least_of_twin * twin.speed)
        say(from, WARNING, own.on, "SLOWER THAN ITS TWIN: %.0f%% of the %s of %s, the same model.",
            100 * own.speed / twin.speed, what, twin.on->name);
    if (knows_all && next.on && own.speed >= clear_lead * next.speed)
        say(from, REMARK, own.on, "The most %s here: %.1f times that of %s.", what,
            own.speed / next.speed, next.on->name);
}

void find_rank_among_hardware(evidence *from)
{
    find_rank_in(from, memory_bandwidth, "memory bandwidth");
    find_rank_in(from, doubles_rate, "f64 arithmetic");
}

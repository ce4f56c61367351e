/* Selections and runs, beside serial loops. */
#include "suite.h"

typedef struct {
    ferry_index count;
    size_t bytes;
    const char *elements;
    const uint8_t *flags;
    const uint8_t *marks; /* on the device, for select_particles; or else NULL */
} problem;

enum { CELLS = 101 };

static ferry_index append_where(const problem *p, bool wanted, char *out, ferry_index length)
{
    for (ferry_index k = 0; k < p->count; k++) {
        if ((p->flags[k] != 0) == wanted)
            memcpy(out + (size_t)length++ * p->bytes, p->elements + (size_t)k * p->bytes, p->bytes);
    }
    return length;
}

/* The output is the input, is absent, or has just the room that it needs. */
static void check_selection(problem p, ferry_select_kind kind)
{
    char *expected = on_host(p.count, p.bytes);
    const ferry_index first = append_where(&p, kind != FERRY_REMOVE, expected, 0);
    const ferry_index written =
        kind == FERRY_PARTITION ? append_where(&p, false, expected, first) : first;
    const int64_t place = random_below(&seed, 6);
    void *in = shifted(p.elements, p.count, p.bytes);
    void *out = place == 0 ? NULL : place == 1 ? in : on_device(NULL, written, p.bytes);
    ferry_index on_host_side = -1, *selected = random_below(&seed, 2)
                                                   ? &on_host_side
                                                   : on_device(NULL, 1, sizeof first);
    assert_ok(p.marks ? select_particles(queue, kind, p.count, in, out, selected, CELLS, p.marks)
                      : ferry_select(queue, kind, p.count, shifted(p.flags, p.count, 1),
                                     out ? in : NULL, out, p.bytes, selected));
    assert_device_has(selected, &first, 1, sizeof first);
    assert_device_has(out, expected, out ? written : 0, p.bytes);
    const ferry_index untouched = out == in ? written : 0;
    assert_device_has((char *)in + (size_t)untouched * p.bytes,
                      p.elements + (size_t)untouched * p.bytes, p.count - untouched, p.bytes);
}

static uint8_t *random_flags(ferry_index count)
{
    static const double shares[] = {0, 0.001, 0.3, 0.5, 0.999, 1};
    const double share = shares[random_below(&seed, COUNT_OF(shares))];
    uint8_t *flags = on_host(count, 1);
    for (ferry_index k = 0; k < count; k++)
        flags[k] = random_real(&seed) < share ? (uint8_t)(1 + random_below(&seed, 255)) : 0;
    return flags;
}

TEST(flags_select_elements_of_any_size)
{
    static const size_t sizes[] = {8, 4, 8, 1, 4, 24, 6};
    for (int number = 0; number < case_budget(340); number++) {
        begin_case("case %d", number);
        problem p = {count_for_case(number), .bytes = sizes[number % COUNT_OF(sizes)]};
        if (p.bytes == 8 && is_sampled_driver(ferry_queue_device(queue)))
            continue;
        p.elements = random_bytes(p.count, p.bytes);
        p.flags = random_flags(p.count);
        check_selection(p, (ferry_select_kind)(number % 3));
    }
}

TEST(a_users_predicate_takes_parameters)
{
    skip_if_sampled();
    for (int number = 0; number < case_budget(100); number++) {
        begin_case("case %d", number);
        const ferry_index count = count_for_case(number);
        const uint8_t *marks = random_flags(CELLS);
        particle *particles = random_bytes(count, sizeof *particles);
        uint8_t *flags = on_host(count, 1);
        for (ferry_index k = 0; k < count; k++) {
            particles[k].cell &= INT32_MAX;
            flags[k] = marks[particles[k].cell % CELLS];
        }
        check_selection((problem){count, sizeof *particles, (char *)particles, flags,
                                  on_device(marks, CELLS, 1)},
                        (ferry_select_kind)(number % 3));
    }
}

TEST(unique_gives_each_run_and_its_length)
{
    for (int number = 0; number < case_budget(240); number++) {
        const ferry_type type = type_for_case(number);
        begin_case("case %d, of type %d", number, type);
        const ferry_index count = count_for_case(number);
        const size_t bytes = ferry_type_bytes(type);
        const char *numbers = random_numbers(type, count, (spread)random_below(&seed, SPREADS));
        char *firsts = on_host(count, bytes);
        int64_t *lengths = on_host(count, sizeof *lengths), runs = 0, found = -1;
        for (const char *each = numbers; each < numbers + (size_t)count * bytes; each += bytes) {
            if (each == numbers || compare_numbers(type, each - bytes, each) != 0)
                memcpy(firsts + (size_t)runs++ * bytes, each, bytes);
            lengths[runs - 1]++;
        }
        const int64_t place = random_below(&seed, 4);
        void *in = on_device(numbers, count, bytes);
        void *out = place == 0 ? NULL : place == 1 ? in : on_device(NULL, runs, bytes);
        int64_t *measured = random_below(&seed, 3) ? on_device(NULL, runs, sizeof *measured) : NULL;
        assert_ok(ferry_unique(queue, type, count, in, out, measured, &found));
        assert_int_equal(found, runs);
        assert_device_has(out, firsts, out ? runs : 0, bytes);
        assert_device_has(measured, lengths, measured ? runs : 0, sizeof *lengths);
    }
}

/* FERRY_AUTOTUNE, and the tiles that it stores. */
#include "runtime/tuning/tournament.h"
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static program_result run_with(const char *file, const char *autotune, const char *device,
                               const char *launches, const char *ending)
{
    char tuning[4200], switch_[64];
    snprintf(tuning, sizeof tuning, "FERRY_TUNING=%s", file);
    snprintf(switch_, sizeof switch_, "FERRY_AUTOTUNE=%s", autotune);
    return run_program((const char *[]){SHAPES_PROGRAM, device, launches, ending, NULL},
                       (const char *[]){tuning, switch_, NULL});
}

static void assert_prints(program_result result, int status, const char *words)
{
    assert_contains(status ? result.err : result.out, words);
    assert_int_equal(result.status, status);
    free_program_result(&result);
}

static void assert_file_has(const char *path, const char *words)
{
    char *text = read_whole_file(path, NULL);
    assert_contains(text, words);
    free(text);
}

static const char lines_of_kernel[] = " | count_visits in shapes_program.c, rows of 64 | 1024 | ";

static void a_run_tries_shapes_and_stores_the_best(void **state)
{
    (void)state;
    const char *path = temporary_path("tuned.txt");
    assert_prints(run_with(path, "0", "check", "8", NULL), 0, "1 blocks,");
    assert_int_not_equal(access(path, F_OK), 0);
    program_result tuned = run_with(path, "1", "check", "12", NULL);
    assert_true(strtol(tuned.out, NULL, 10) > 1);
    assert_prints(tuned, 0, " blocks,");
    assert_file_has(path, lines_of_kernel);
    assert_file_has(path, "| lanes_1 | ");

    path = temporary_path("tuned-on-cpu.txt");
    assert_prints(run_with(path, "1", "openmp", "100", NULL), 0, "1 blocks,");
    assert_file_has(path, "| iterations_0 | ");
}

static void a_program_need_not_close_its_queue(void **state)
{
    (void)state;
    const char *path = temporary_path("unclosed.txt");
    assert_prints(run_with(path, "1", "serial", "1", "unclosed"), 0, "1 blocks,");
    assert_int_not_equal(access(path, F_OK), 0);
    assert_prints(run_with(path, "1", "serial", "5", "unclosed"), 0, "1 blocks,");
    assert_file_has(path, lines_of_kernel);
}

static const char *file_with(const char *name, const char *const *lines)
{
    const ferry_device *device;
    assert_ok(ferry_find_device(name, &device));
    char text[4096] = "ferry-tuning 1\n";
    for (; *lines; lines++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s%s\n",
                 record_of(device)->identity, lines_of_kernel, *lines);
    return write_temporary_text("by-hand.txt", text);
}

static void stored_tiles_are_followed_if_they_can_run(void **state)
{
    (void)state;
    const char *path = file_with(
        "check", (const char *[]){"lanes_0 | 5", "lanes_1 | 32", "iterations_0 | 2", NULL});
    assert_prints(run_with(path, "", "check", "2", NULL), 0, "1 blocks, the last of 160 lanes");
    path = file_with("check", (const char *[]){"lanes_0 | 500", "lanes_1 | 32", NULL});
    assert_prints(run_with(path, "", "check", "2", NULL), 0, "1 blocks, the last of 64 lanes");
    path = file_with("openmp", (const char *[]){"iterations_0 | 4", "iterations_1 | 16", NULL});
    assert_prints(run_with(path, "", "openmp", "2", NULL), 0, "1 blocks,");
}

static void what_stands_in_the_way_is_named(void **state)
{
    (void)state;
    assert_prints(run_with("off", "yes", "serial", "1", NULL), 1, "FERRY_AUTOTUNE is \"yes\"");
    const char *path = write_temporary_text("notes.txt", "not a tuning file\n");
    assert_prints(run_with(path, "1", "serial", "9", NULL), 1, "notes.txt:1:");
    assert_file_has(path, "not a tuning file\n");
    assert_prints(run_with("/proc/absent/tuning.txt", "1", "serial", "9", NULL), 1,
                  "tuned shapes were not stored");
}

/* Plays a whole tournament with made-up times, and gives the launches that it took. */
static int play(tournament *game, double (*seconds)(const tile_entrant *entrant))
{
    const ferry_backend gpu = {.compiler = &(const ferry_compiler){0}};
    const device_record device = {
        .backend = &gpu, .found.traits = {.device_class = FERRY_GPU, .max_team_size = 1024}};
    const ferry_launch launch = {.work = {.rank = 2, .extent = {4000, 4000}}};
    int launches = 0;
    ferry_start_tournament(game, &device, &launch, NULL);
    do {
        for (tile_entrant *next; (next = ferry_next_entrant(game)); launches++) {
            assert_in_range(next->time_count, 0, MAX_TIMES - 1);
            /* New code is slow at first. */
            next->times[next->time_count] = seconds(next) * (next->time_count ? 1 : 3);
            next->time_count++;
        }
    } while (ferry_next_round(game));
    return launches;
}

static double best_if_tall_and_roomy(const tile_entrant *entrant)
{
    const tile_shape *tiles = &entrant->tiles;
    const bool is_tall = tiles->lanes[0] == 32 && tiles->depth[1] == 1;
    return (is_tall ? 0.96 : 1) * (tiles->registers == 128 ? 0.9 : 1);
}

static double all_much_alike(const tile_entrant *entrant)
{
    return entrant->is_default ? 1 : 0.995;
}

static void the_fastest_wins_if_it_is_clearly_so(void **state)
{
    (void)state;
    tournament game;
    play(&game, best_if_tall_and_roomy);
    assert_int_equal(ferry_leader(&game)->tiles.lanes[0], 32);
    assert_int_equal(ferry_leader(&game)->tiles.registers, 128);
    assert_in_range(play(&game, all_much_alike), 1, 200);
    assert_true(ferry_leader(&game)->is_default);
}

int test_shapes(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_run_tries_shapes_and_stores_the_best),
                                       cmocka_unit_test(a_program_need_not_close_its_queue),
                                       cmocka_unit_test(stored_tiles_are_followed_if_they_can_run),
                                       cmocka_unit_test(what_stands_in_the_way_is_named),
                                       cmocka_unit_test(the_fastest_wins_if_it_is_clearly_so)};
    return cmocka_run_group_tests_name("shapes", tests, NULL, NULL);
}

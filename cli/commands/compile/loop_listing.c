#include "loop_listing.h"

#include "terminal/table.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum { LINE, KERNEL, LOOP, VERDICT, WIDTH, UNIT, REASON, FILE_NAME, FIELD_COUNT };

static ferry_status add_loop(char *line, json_t *loops)
{
    const char *fields[FIELD_COUNT];
    for (int k = 0; k < FIELD_COUNT; k++)
        if (!(fields[k] = strsep(&line, k == FILE_NAME ? "\n" : "\t")))
            return ferry_fail(FERRY_ERROR_FILE, "ferry-cc's list of loops cannot be read: is it "
                                                "from another release?");
    json_int_t width = strtol(fields[WIDTH], NULL, 10);
    json_t *loop = json_pack("{s:o, s:I, s:o, s:s, s:s}", "file", describe_text(fields[FILE_NAME]),
                             "line", (json_int_t)strtol(fields[LINE], NULL, 10), "kernel",
                             describe_text(fields[KERNEL]), "loop", fields[LOOP], "vectorised",
                             fields[VERDICT]);
    int lost = json_array_append_new(loops, loop);
    if (!lost && width > 0)
        lost = json_object_set_new(loop, "width", json_integer(width)) ||
               json_object_set_new(loop, "width_unit", describe_text(fields[UNIT]));
    if (!lost && *fields[REASON])
        lost = json_object_set_new(loop, "reason", describe_text(fields[REASON]));
    return lost ? out_of_host_memory() : FERRY_OK;
}

ferry_status read_loops(const char *path, json_t *loops)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return ferry_fail(FERRY_ERROR_FILE, "%s: %s", path, strerror(errno));
    ferry_status status = FERRY_OK;
    char *line = NULL;
    for (size_t room = 0; status == FERRY_OK && getline(&line, &room, file) > 0;)
        status = add_loop(line, loops);
    free(line);
    fclose(file);
    return status;
}

static const char *text_of(json_t *loop, const char *key)
{
    const char *text = json_string_value(json_object_get(loop, key));
    return text ? text : "";
}

/* Widens the columns for the loop's row, or prints it. */
static void lay_out(table *form, json_t *loop, bool prints)
{
    json_int_t width = json_integer_value(json_object_get(loop, "width"));
    char place[PATH_MAX + 32];
    snprintf(place, sizeof place, "%s:%" JSON_INTEGER_FORMAT, text_of(loop, "file"),
             json_integer_value(json_object_get(loop, "line")));
    short_text vector =
        format_text("%" JSON_INTEGER_FORMAT " %s", width, text_of(loop, "width_unit"));
    const char *const cells[] = {place,
                                 text_of(loop, "kernel"),
                                 text_of(loop, "loop"),
                                 text_of(loop, "vectorised"),
                                 width ? vector.text : "",
                                 text_of(loop, "reason"),
                                 NULL};
    if (prints)
        print_row(form, cells);
    for (int k = 0; !prints && cells[k + 1]; k++)
        fit_column(&form->columns[k], cells[k]);
}

ferry_status list_loops_as_table(const char *compiler, const char *instructions, json_t *loops)
{
    size_t count = json_array_size(loops);
    if (count == 0)
        return FERRY_OK;
    table form = {.columns = {{"line", 0, ALIGN_LEFT},
                              {"kernel", 0, ALIGN_LEFT},
                              {"loop", 0, ALIGN_LEFT},
                              {"vectorised", 0, ALIGN_LEFT},
                              {"width", 0, ALIGN_LEFT},
                              {"reason", 0, ALIGN_LEFT}}};
    for (size_t k = 0; k < count; k++)
        lay_out(&form, json_array_get(loops, k), false);
    print_titles(&form);
    for (size_t k = 0; k < count; k++)
        lay_out(&form, json_array_get(loops, k), true);
    printf("\nFor %s, by `", instructions);
    print_printable(compiler);
    printf("`. A plain loop has a row only if it vectorised.\n");
    return flush_output();
}

ferry_status list_loops_as_json(const char *compiler, const char *instructions, json_t *loops)
{
    return print_json(json_pack("{s:i, s:s, s:s, s:o, s:O}", "format", JSON_FORMAT, "target", "cpu",
                                "instruction_set", instructions, "compiler",
                                describe_text(compiler), "loops", loops));
}

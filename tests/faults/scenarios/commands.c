/* A command that exits with 0 must have written the same bytes as without failures. Any other must
 * have said why, and left each file as it was, or whole. */
#include "commands/dispatch.h"
#include "scenarios.h"
#include "support/support.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <jansson.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wchar.h>

enum { MOST_WORDS = 32, MOST_BYTES = 1 << 19 };

/* A command replaces only a file of the kind that it writes. */
static const char *previous(const char *path)
{
    static const char *const files[][2] = {
        {"out.txt", "1\n"},
        {"out.blocks", "# atax NX=1 NY=1\ninput x 1\n"},
        {"out.json", "{\"format\": 1, \"results\": []}\n"},
        {"out.mtx", "%%MatrixMarket matrix\n"},
        {"out.bin2", "\x15\x10\x21\x20"},
        {"out.csv", "file,host,date,workload,case\n"},
        {"out.html", "<!DOCTYPE html><title>Ferry report</title>\n"}};
    for (size_t k = 0; k < sizeof files / sizeof *files; k++)
        if (strcmp(path, files[k][0]) == 0)
            return files[k][1];
    return "";
}

typedef struct {
    char text[512], *words[MOST_WORDS];
    int count;
} command_line;

static void split(command_line *line, const char *arguments, const char *device)
{
    snprintf(line->text, sizeof line->text, "ferry %s", arguments);
    line->count = 0;
    for (char *rest = line->text, *word; (word = strsep(&rest, " "));)
        line->words[line->count++] = strcmp(word, "DEVICE") == 0 ? (char *)device : word;
    line->words[line->count] = NULL;
}

static bool is_output(const char *word)
{
    return strncmp(word, "out.", strlen("out.")) == 0;
}

/* As text, with a blank for each zero. Valid until the next call. */
static const char *content_of(const char *path)
{
    static char text[MOST_BYTES];
    int file = open(path, O_RDONLY);
    ssize_t bytes = read(file, text, sizeof text);
    EXPECT(bytes >= 0 && bytes < MOST_BYTES && close(file) == 0);
    for (char *zero = text; (zero = memchr(zero, 0, (size_t)(text + bytes - zero)));)
        *zero = ' ';
    text[bytes] = '\0';
    /* It differs from one moment to the next. */
    char *spare = strstr(text, "spare_memory_bytes\": ");
    for (char *digit = spare ? strchr(spare, ' ') + 1 : NULL; digit && isdigit(*digit); digit++)
        *digit = '1';
    return text;
}

static void redirect(int descriptor, const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    EXPECT(dup2(file, descriptor) == descriptor && close(file) == 0);
}

static bool is_json(const char *text)
{
    json_t *document = json_loads(text, 0, NULL);
    json_decref(document);
    return document;
}

static void replace_outputs(const command_line *line)
{
    glob_t old;
    if (glob("out.*", 0, NULL, &old) == 0)
        for (size_t k = 0; k < old.gl_pathc; k++)
            unlink(old.gl_pathv[k]);
    globfree(&old);
    for (int k = 0; k < line->count; k++) {
        if (is_output(line->words[k])) {
            redirect(STDOUT_FILENO, line->words[k]);
            const char *text = previous(line->words[k]);
            EXPECT(write(STDOUT_FILENO, text, strlen(text)) > 0);
        }
    }
}

/* The run without failures leaves each of its files under a second name. */
static void keep_or_compare(const char *path, bool is_clean)
{
    static char found[MOST_BYTES];
    char whole[64];
    snprintf(whole, sizeof whole, "whole-%s", path);
    stpcpy(found, content_of(path));
    if (is_clean)
        EXPECT(strcmp(found, previous(path)) != 0 && rename(path, whole) == 0);
    else
        EXPECT(strcmp(found, previous(path)) == 0 || is_json(found) ||
               strcmp(found, content_of(whole)) == 0);
}

static struct {
    const fixture *on;
    bool may_list_failures;
} running;

/* The table and the JSON both end with the backends that have no device. */
static const char *unavailable_part(const char *listing)
{
    const char *part = strcasestr(listing, "unavailable");
    return part ? part : "";
}

/* Tells whether the command failed, or else listed a device's failure. */
static bool judge(int status)
{
    fflush(stdout);
    ferry_fail(FERRY_OK, "%.900s", content_of("stderr")); /* for a complaint to quote */
    bool told = names_cause(content_of("stderr"));
    bool listed = running.may_list_failures && faults.failures &&
                  (told || names_cause(unavailable_part(content_of("stdout"))));
    faults.plan.kind = NO_CALLS;

    EXPECT(status == 0 || (status <= 2 && told && faults.failures > 0));
    const char *out = content_of("stdout");
    EXPECT(!strstr(running.on->detail, "--json") || is_json(out) || (status != 0 && !*out));
    note("%s", out);
    command_line line;
    split(&line, running.on->detail, running.on->device);
    for (int k = 0; k < line.count; k++) {
        if (is_output(line.words[k])) {
            note("%s", content_of(line.words[k]));
            keep_or_compare(line.words[k], faults.plan.first == 0);
        }
    }
    return status != 0 || listed;
}

/* The command exits where Jansson lacks memory, and the system takes back what it held. */
static void judge_exit(int status, void *unused)
{
    (void)unused;
    EXPECT(faults.plan.kind == HEAP_CALLS && judge(status));
    memset(faults.held, 0, sizeof faults.held);
    end_early();
}

static void run(const fixture *on, bool may_list_failures)
{
    fault_plan plan = faults.plan;
    faults.plan.kind = NO_CALLS;
    running.on = on;
    running.may_list_failures = may_list_failures;
    command_line line;
    split(&line, on->detail, on->device);
    EXPECT(chdir(temporary_path("")) == 0 && on_exit(judge_exit, NULL) == 0);
    replace_outputs(&line);
    redirect(STDOUT_FILENO, "stdout");
    redirect(STDERR_FILENO, "stderr");

    faults.plan = plan;
    if (judge(run_command(line.count, line.words))) {
        ferry_close(on->queue);
        end_early();
    }
}

static void play_command(const fixture *on)
{
    run(on, false);
}

static void play_listing_command(const fixture *on)
{
    run(on, true);
}

void write_inputs(void)
{
    /* The C library keeps what it loads for a first message, and hwloc's search is slow. */
    setlocale(LC_CTYPE, "C.UTF-8");
    mbrtowc(NULL, strerror(ENOMEM), 1, NULL);
    setenv("HWLOC_SYNTHETIC", "l2:1 core:2 pu:1", 1);
    write_temporary_text("a.mtx", "%%MatrixMarket matrix coordinate real symmetric\n"
                                  "3 3 4\n1 1 2\n2 2 2\n3 1 -1\n3 3 4\n");
    write_temporary_text("pattern.mtx",
                         "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n2 1\n");
    write_temporary_text("x.txt", "1\n2\n3\n");
    write_temporary_text("suite.json",
                         "[{\"name\": \"a rather long name for a gather\", \"kernel\": \"Gather\", "
                         "\"pattern\": [0, 2, 1], \"count\": 8}]\n");
    fflush(NULL);
    if (fork() == 0) {
        command_line line;
        split(&line, "scan --size 3 --device serial --runs 3 --no-ceiling --json", NULL);
        redirect(STDOUT_FILENO, temporary_path("saved.json"));
        _exit(run_command(line.count, line.words));
    }
    int status;
    assert_true(wait(&status) > 0 && status == 0);
}

const scenario command = {"ferry", play_command, false},
               listing_command = {"ferry", play_listing_command, true};

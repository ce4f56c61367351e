#include "source_text.h"

#include "terminal/status.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Runs a program with its standard output in `output`. */
static ferry_status run_program(const char *const *words, FILE *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO),
        ending = 0;
    pid_t process = 0;
    signal(SIGCHLD, SIG_DFL); /* a shell may have left it ignored */
    if (!error)
        error = posix_spawn(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error || waitpid(process, &ending, 0) < 0)
        return ferry_fail(FERRY_ERROR_FILE, "cannot run %s: %s", words[0],
                          strerror(error ? error : errno));
    return ending == 0 ? FERRY_OK : ferry_fail(FERRY_ERROR_FILE, "ferry-cc refused it");
}

static ferry_status read_output(const char *const *words, char **text)
{
    FILE *output = tmpfile();
    if (!output)
        return ferry_fail(FERRY_ERROR_FILE, "cannot make a temporary file: %s", strerror(errno));
    ferry_status status = run_program(words, output);
    rewind(output);
    if (status == FERRY_OK && getdelim(text, &(size_t){0}, '\0', output) < 0)
        status = out_of_host_memory();
    fclose(output);
    return status;
}

ferry_status read_source_text(const char *path, const char *const *options, char **text)
{
    enum { ROOM = 2 * PATH_MAX, OWN_WORDS = 8 };
    char program[PATH_MAX] = "", driver[ROOM], headers[ROOM], header[2 * ROOM], operand[ROOM];
    const char *folder = realpath("/proc/self/exe", program) ? dirname(program) : ".";
    snprintf(driver, sizeof driver, "%s/ferry-cc", folder);
    snprintf(headers, sizeof headers, "%s/" HEADERS_FROM_PROGRAM, folder);
    snprintf(header, sizeof header, "%s/ferry/kernel.h", headers);
    snprintf(operand, sizeof operand, "%s%s", strchr("-@", *path) ? "./" : "", path);
    bool is_installed = access(header, R_OK) == 0;

    size_t count = 0;
    while (options[count])
        count++;
    const char **words = calloc(count + OWN_WORDS, sizeof *words);
    if (!words)
        return out_of_host_memory();
    const char *const first[] = {driver, "--text", "cc"};
    const char *const last[] = {"-I", is_installed ? headers : HEADERS_IN_CHECKOUT, "-xc", operand};
    memcpy(mempcpy(mempcpy(words, first, sizeof first), options, count * sizeof *options), last,
           sizeof last);
    ferry_status status = read_output(words, text);
    free(words);
    return status ? ferry_fail(status, "%s: %s", path, ferry_error()) : FERRY_OK;
}

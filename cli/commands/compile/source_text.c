#include "source_text.h"

#include "harness/other_programs.h"
#include "terminal/status.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

ferry_status ask_driver(const char *const question[2], const char *path, const char *const *options,
                        FILE *output)
{
    enum { ROOM = 2 * PATH_MAX, OWN_WORDS = 9 };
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
    const char **words = calloc(count + OWN_WORDS, sizeof *words), **next = words;
    if (!words)
        return out_of_host_memory();
    *next++ = driver;
    *next++ = question[0];
    if (question[1])
        *next++ = question[1];
    if (count == 0 || *options[0] == '-')
        *next++ = "cc";
    const char *const last[] = {"-I", is_installed ? headers : HEADERS_IN_CHECKOUT, "-xc", operand};
    memcpy(mempcpy(next, options, count * sizeof *options), last, sizeof last);
    int ending = run_and_wait(words, output), error = errno;
    free(words);
    if (ending < 0)
        return ferry_fail(FERRY_ERROR_FILE, "cannot run %s: %s", driver, strerror(error));
    return ending == 0 ? FERRY_OK
                       : ferry_fail(ending == 1 ? FERRY_ERROR_COMPILE : FERRY_ERROR_FILE,
                                    "ferry-cc refused it");
}

ferry_status read_source_text(const char *path, const char *const *options, char **text)
{
    FILE *output = tmpfile();
    if (!output)
        return ferry_fail(FERRY_ERROR_FILE, "cannot make a temporary file: %s", strerror(errno));
    ferry_status status = FERRY_OK;
    if (ask_driver((const char *[]){"--text", NULL}, path, options, output) != FERRY_OK)
        status = ferry_fail(FERRY_ERROR_FILE, "%s: %s", path, ferry_error());
    rewind(output);
    if (status == FERRY_OK && getdelim(text, &(size_t){0}, '\0', output) < 0)
        status = out_of_host_memory();
    fclose(output);
    return status;
}

bool explain_slips_in(const char *path, const char *const *options)
{
    return ask_driver((const char *[]){"--slips", NULL}, path, options, NULL) ==
           FERRY_ERROR_COMPILE;
}

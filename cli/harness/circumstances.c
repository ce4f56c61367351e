#include "circumstances.h"

#include "results/json.h"

#include <errno.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* False if memory runs out. */
typedef bool text_writer(FILE *text, const void *content);

static json_t *describe_written(text_writer *write, const void *content)
{
    char *text = NULL;
    size_t length;
    FILE *file = open_memstream(&text, &length);
    if (!file)
        return NULL;
    bool is_whole = write(file, content) && !ferror(file);
    json_t *string = !fclose(file) && is_whole && text ? describe_text(text) : NULL;
    free(text);
    return string;
}

static void write_for_shell(FILE *text, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    bool needs_quotes = !*word || word[strspn(word, plain)];
    fputs(needs_quotes ? "'" : "", text);
    for (; *word; word++)
        fputs(*word == '\'' ? "'\\''" : (char[]){*word, 0}, text);
    fputs(needs_quotes ? "'" : "", text);
}

/* getopt has reordered argv by now, but not the kernel's copy. */
static bool write_command(FILE *text, const void *unused)
{
    (void)unused;
    FILE *words = fopen("/proc/self/cmdline", "re");
    if (!words)
        return errno == ENOENT;
    char *word = NULL;
    size_t room = 0;
    for (bool is_first = true; getdelim(&word, &room, 0, words) > 0; is_first = false) {
        fputs(is_first ? "" : " ", text);
        write_for_shell(text, is_first ? basename(word) : word);
    }
    bool is_whole = feof(words);
    free(word);
    fclose(words);
    return is_whole;
}

/* Only what places threads and picks devices. Anything else might be a secret. */
static bool shapes_the_run(const char *setting)
{
    static const char *const starts[] = {"OMP_",
                                         "GOMP_",
                                         "KMP_",
                                         "FERRY_DEVICE=",
                                         "FERRY_ISA=",
                                         "FERRY_POOL_MIB=",
                                         "CUDA_VISIBLE_DEVICES=",
                                         "HIP_VISIBLE_DEVICES=",
                                         "ROCR_VISIBLE_DEVICES="};
    for (size_t k = 0; k < sizeof starts / sizeof *starts; k++)
        if (!strncmp(setting, starts[k], strlen(starts[k])))
            return true;
    return false;
}

static json_t *describe_environment(void)
{
    json_t *settings = json_object();
    for (char **each = environ; *each; each++) {
        const char *equals = strchr(*each, '=');
        if (!equals || !shapes_the_run(*each))
            continue;
        short_text name = format_text("%.*s", (int)(equals - *each), *each);
        make_printable(name.text, false);
        if (json_object_set_new(settings, name.text, describe_text(equals + 1))) {
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}

/* As in 0-3,8. */
static bool write_processors(FILE *text, const void *processors)
{
    const cpu_set_t *set = processors;
    const char *gap = "";
    for (size_t first = 0; first < CPU_SETSIZE; first++) {
        if (!CPU_ISSET(first, set))
            continue;
        size_t last = first;
        while (last + 1 < CPU_SETSIZE && CPU_ISSET(last + 1, set))
            last++;
        fprintf(text, last > first ? "%s%zu-%zu" : "%s%zu", gap, first, last);
        gap = ",";
        first = last;
    }
    return true;
}

/* A bound thread knows only its own processors, so each is asked. */
static json_t *describe_threads(void)
{
    static const char *const bindings[] = {"false", "true", "primary", "close", "spread"};
    cpu_set_t all;
    CPU_ZERO(&all);
#pragma omp parallel
    {
        cpu_set_t own;
        if (sched_getaffinity(0, sizeof own, &own) == 0) {
#pragma omp critical
            CPU_OR(&all, &all, &own);
        }
    }
    size_t binding = (size_t)omp_get_proc_bind();
    return json_pack("{s:s, s:o, s:i}", "binding",
                     binding < sizeof bindings / sizeof *bindings ? bindings[binding] : "true",
                     "processors", describe_written(write_processors, &all), "processor_count",
                     CPU_COUNT(&all));
}

json_t *describe_circumstances(void)
{
    return json_pack("{s:o, s:o, s:o}", "command", describe_written(write_command, NULL),
                     "environment", describe_environment(), "threads", describe_threads());
}

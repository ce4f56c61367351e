#include "job.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

job start_job(word_list *words, bool hold_messages)
{
    return start_job_into(words, hold_messages, NULL);
}

job start_job_into(word_list *words, bool hold_messages, FILE *output)
{
    job started = {0, hold_messages ? tmpfile() : NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output)
        posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    if (started.messages)
        posix_spawn_file_actions_adddup2(&actions, fileno(started.messages), STDERR_FILENO);
    int error =
        posix_spawnp(&started.process, words->items[0], &actions, NULL, words->items, environ);
    if (error)
        die("cannot run %s: %s", words->items[0], strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    free_words(words);
    return started;
}

bool finish_job(job running, bool show_failure)
{
    int status;
    bool succeeded = waitpid(running.process, &status, 0) > 0 && status == 0;
    if (running.messages) {
        rewind(running.messages);
        for (int byte; !succeeded && show_failure && (byte = getc(running.messages)) != EOF;)
            putc(byte, stderr);
        fclose(running.messages);
    }
    return succeeded;
}

bool run_job(word_list *words)
{
    return finish_job(start_job(words, false), true);
}

static text take_stream(FILE *file)
{
    rewind(file);
    text content = read_stream(file, "a temporary file");
    fclose(file);
    return content;
}

bool finish_job_silently(job running, text *messages)
{
    bool succeeded = finish_job((job){running.process, NULL}, false);
    *messages = take_stream(running.messages);
    return succeeded;
}

bool ask_program(word_list *words, text *output, text *messages)
{
    FILE *out = tmpfile(), *err = tmpfile();
    if (!out || !err)
        die("cannot make a temporary file: %s", strerror(errno));
    word_list environment = {0};
    for (char **setting = environ; *setting; setting++) {
        if (!starts_with(*setting, "LC_ALL="))
            add_word(&environment, *setting);
    }
    add_word(&environment, "LC_ALL=C");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(err), STDERR_FILENO);
    job asked = {0};
    int error = posix_spawnp(&asked.process, words->items[0], &actions, NULL, words->items,
                             environment.items);
    if (error)
        fprintf(err, "%s: cannot run %s: %s\n", program_invocation_short_name, words->items[0],
                strerror(error));
    bool succeeded = !error && finish_job(asked, false);
    *output = take_stream(out);
    *messages = take_stream(err);
    posix_spawn_file_actions_destroy(&actions);
    free_words(&environment);
    free_words(words);
    return succeeded;
}

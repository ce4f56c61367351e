#include "job.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

job start_job(word_list *words, bool hold_messages)
{
    job started = {0, hold_messages ? tmpfile() : NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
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

#include "other_programs.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char **first_environment;

/* Khronos's OpenCL loader cuts OCL_ICD_FILENAMES short in place, which would hide drivers from the
 * programs that are run after it. */
__attribute__((constructor)) static void keep_environment(void)
{
    size_t count = 0;
    while (environ[count])
        count++;
    first_environment = calloc(count + 1, sizeof *first_environment);
    for (size_t k = 0; first_environment && k < count; k++)
        first_environment[k] = strdup(environ[k]);
}

static int start(const char *const *words, FILE *output, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    if (output)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    if (!error)
        error = posix_spawnp(process, words[0], &actions, NULL, (char *const *)words,
                             first_environment ? first_environment : environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int run_and_wait(const char *const *words, FILE *output)
{
    signal(SIGCHLD, SIG_DFL); /* a shell may have left it ignored */
    pid_t process = 0;
    int ending = 0, error = start(words, output, &process);
    if (!error && waitpid(process, &ending, 0) != process)
        return -1;
    if (!error && WIFEXITED(ending))
        return WEXITSTATUS(ending);
    errno = error ? error : EINTR;
    return -1;
}

#include "program.h"

#include <spawn.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

int run_program(const char *const *words, FILE *output)
{
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions))
        return -1;
    pid_t process;
    int status;
    bool has_exited =
        (!output || !posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO)) &&
        !posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ) &&
        waitpid(process, &status, 0) == process && WIFEXITED(status);
    posix_spawn_file_actions_destroy(&actions);
    return has_exited ? WEXITSTATUS(status) : -1;
}

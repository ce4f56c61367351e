#include "program.h"

#include <spawn.h>
#include <stdbool.h>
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

file_path beside_bench(const char *name)
{
    file_path path = {""};
    size_t length = strlen(name);
    if (readlink("/proc/self/exe", path.text, sizeof path.text - length - 1) > 0)
        memcpy(strrchr(path.text, '/') + 1, name, length + 1);
    return path;
}

int run_program(const char *const *words, FILE *output)
{
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions))
        return -1;
    pid_t process;
    int status;
    bool has_exited =
        (!output || !posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO)) &&
        !posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words,
                      first_environment) &&
        waitpid(process, &status, 0) == process && WIFEXITED(status);
    posix_spawn_file_actions_destroy(&actions);
    return has_exited ? WEXITSTATUS(status) : -1;
}

#include "support.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A test that is run by hand must not use the user's tuning file either. */
__attribute__((constructor)) static void turn_tuning_off(void)
{
    setenv("FERRY_TUNING", "off", 1);
}

void check_status(ferry_status got, ferry_status wanted, const char *words, const char *file,
                  int line)
{
    if (got != wanted) {
        print_error("status %d instead of %d: %s\n", got, wanted, got ? ferry_error() : "");
        _fail(file, line);
    }
    check_contains(ferry_error(), words, file, line);
}

void check_contains(const char *text, const char *words, const char *file, int line)
{
    if (!strstr(text, words)) {
        print_error("\"%s\" is missing from: %s\n", words, text);
        _fail(file, line);
    }
}

bool full_tests(void)
{
    const char *setting = getenv("FERRY_TEST_FULL");
    return setting && strcmp(setting, "1") == 0;
}

bool is_sampled_driver(const ferry_device *device)
{
    return !full_tests() && device->device_class == FERRY_CPU &&
           strcmp(device->backend, "opencl") == 0;
}

bool is_sampled_build(void)
{
    return IS_SANITIZED && !full_tests();
}

static const char *join_path(const char *folder, const char *name)
{
    static char paths[16][PATH_MAX];
    static unsigned turn;
    char *path = paths[turn++ % 16];
    assert_true(snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX);
    return path;
}

bool has_public_data(void)
{
    const char *folder = getenv("FERRY_TEST_DATA");
    if (folder && *folder)
        return true;
    print_message("skipped: FERRY_TEST_DATA is not set\n");
    return false;
}

const char *public_data(const char *relative_path)
{
    if (has_public_data())
        return join_path(getenv("FERRY_TEST_DATA"), relative_path);
    skip();
    return "";
}

static char temporary_folder[] = "/tmp/ferry-test-XXXXXX";
static pid_t folder_owner;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_temporary_folder(void)
{
    if (folder_owner == getpid())
        nftw(temporary_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *temporary_path(const char *name)
{
    if (!folder_owner) {
        assert_non_null(mkdtemp(temporary_folder));
        folder_owner = getpid();
        atexit(remove_temporary_folder);
    }
    return join_path(temporary_folder, name);
}

const char *write_temporary(const char *name, const void *data, size_t bytes)
{
    const char *path = temporary_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, bytes, file), bytes);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *write_temporary_text(const char *name, const char *text)
{
    return write_temporary(name, text, strlen(text));
}

static char *read_and_close(FILE *file, size_t *bytes)
{
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    char *data = calloc(size + 1, 1);
    assert_non_null(data);
    assert_int_equal(fread(data, 1, size, file), size);
    fclose(file);
    if (bytes)
        *bytes = size;
    return data;
}

char *read_whole_file(const char *path, size_t *bytes)
{
    return read_and_close(fopen(path, "rb"), bytes);
}

uint64_t random_bits(uint64_t *state)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

int64_t random_below(uint64_t *state, int64_t limit)
{
    return (int64_t)(random_bits(state) % (uint64_t)limit);
}

double random_real(uint64_t *state)
{
    return (double)(random_bits(state) >> 11) * 0x1p-53;
}

program_result run_program(const char *const *arguments, const char *const *environment)
{
    FILE *out = tmpfile(), *err = tmpfile();
    assert_true(out && err);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        for (; environment && *environment; environment++)
            putenv((char *)*environment);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (program_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_and_close(out, NULL), read_and_close(err, NULL)};
}

void free_program_result(program_result *result)
{
    free(result->out);
    free(result->err);
}

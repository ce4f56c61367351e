/* A write that breaks off loses neither the previous file, nor leaves a part of the new one. */
#include "script.h"

#include <ferry/file.h>

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool acts_as_nfs;

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker's names */
int __real_open(const char *path, int flags, mode_t mode);
int __wrap_open(const char *path, int flags, mode_t mode);

int __wrap_open(const char *path, int flags, mode_t mode)
{
    if (!acts_as_nfs || (flags & O_TMPFILE) != O_TMPFILE)
        return __real_open(path, flags, mode);
    errno = EOPNOTSUPP;
    return -1;
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

static bool has_temporary_file(void)
{
    glob_t temporary_files;
    bool found = glob(temporary_path(".ferry*"), 0, NULL, &temporary_files) == 0;
    globfree(&temporary_files);
    return found;
}

static void assert_only_the_old_file(const char *name, const char *old)
{
    char *text = read_whole_file(temporary_path(name), NULL);
    assert_string_equal(text, old);
    free(text);
    assert_false(has_temporary_file());
}

static void write_until_signal(FILE *file, const void *number)
{
    fputs("new\n", file);
    fflush(file);
    if (!acts_as_nfs || has_temporary_file())
        raise(*(const int *)number);
}

TEST(signals_leave_the_old_file)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    const char *path = write_temporary_text("kept", "old\n");
    /* Only a file without a name vanishes on SIGKILL. */
    for (size_t k = 0; k < 2 * COUNT(signals) - 1; k++) {
        int number = signals[k % COUNT(signals)], status;
        pid_t child = fork();
        if (child == 0) {
            acts_as_nfs = k >= COUNT(signals);
            signal(number, SIG_DFL);
            _exit(ferry_write_file(path, write_until_signal, &number) != FERRY_OK);
        }
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == number);
        path = temporary_path("kept");
        assert_only_the_old_file("kept", "old\n");
    }
}

/* The least that a command takes for an earlier output of its own. */
static const char old_matrix[] = "%%MatrixMarket matrix coordinate real general\n0 0 0\n";
static const char old_bin2[] = "\x15\x10\x21\x20", old_vector[] = "1\n";
static const char old_blocks[] = "# atax NX=1 NY=1\ninput x 1\n1\n";

TEST(a_killed_command_leaves_the_old_file)
{
    write_temporary_text("a.mtx.xz", old_matrix);
    assert_script("ferry matrix generate stencil27:24 a.mtx.xz & "
                  "until ls -l /proc/$!/fd | grep -q \"$(pwd -P)/[#.]\"; do "
                  "kill -0 $! || exit; sleep 0.01; done; kill -KILL $!; wait $!",
                  128 + SIGKILL, "");
    assert_only_the_old_file("a.mtx.xz", old_matrix);
}

static const struct {
    const char *command, *old;
} writers[] = {
    {"ferry matrix generate stencil27:16 -t mtx", old_matrix},
    {"ferry matrix convert gen:stencil27:16 -t bin2", old_bin2},
    {"ferry spmv gen:stencil7:30 -r1 --no-ceiling --output", old_vector},
    {"ferry scan --size 30000 -r1 --no-ceiling --output", old_vector},
    {"ferry polybench atax --set NX=150,NY=150 -r1 --no-ceiling --save", old_blocks},
};

/* A quota on file sizes stands in for a disk that fills up during the write. */
TEST(a_full_disk_leaves_the_old_file)
{
    for (size_t k = 0; k < COUNT(writers); k++) {
        const char *name = k % 2 ? "kept.gz" : "kept";
        char script[256];
        write_temporary_text(name, writers[k].old);
        snprintf(script, sizeof script, "ulimit -f 8; %s %s", writers[k].command, name);
        assert_script(script, 2, "cannot write: File too large");
        assert_only_the_old_file(name, writers[k].old);
        snprintf(script, sizeof script, "%s /dev/full", writers[k].command);
        assert_script(script, 2, "cannot write: No space left");
    }
}

TEST(a_closed_pipe_is_no_success)
{
    for (size_t k = 0; k < COUNT(writers); k++) {
        char script[256];
        snprintf(script, sizeof script, "trap '' PIPE; { %s -; echo exit $? >&2; } | head -c 1",
                 writers[k].command);
        assert_script(script, 0, "exit 2");
    }
}

int main(void)
{
    return run_cases(NULL);
}

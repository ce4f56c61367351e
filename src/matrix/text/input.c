#include "matrix/text/input.h"

#include "matrix/text/members.h"
#include "matrix/text/padding.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { BLOCK_BYTES = 1 << 17, MOST_MEMBERS = 10000, MOST_OTHER_MEMBERS_GIB = 32 };

/* The bytes pass through three readers. libarchive's gzip filter ignores the checksum, and so
 * passes damaged data as good: zlib comes first, verifies gzip and hands over anything else
 * unchanged. `stream` undoes the other compressors. It is apart from `archive`, which takes the
 * member out of a tar file, since that would either stop short of the checksum or follow padding
 * without end. */
struct ferry_input {
    int descriptor;
    off_t start; /* -1 if there is no going back, as in a pipe */
    gzFile file;
    struct archive *stream, *archive;
    const char *cause;   /* of a failure that libarchive did not find itself */
    int64_t idle_bytes;  /* that `stream` has taken since it last gave any */
    int64_t other_bytes; /* of members that were passed over */
    int members;
    /* Without a NAME/NAME, an archive's matrix is the one that any others accompany. */
    char sole_matrix[PATH_MAX];
    bool takes_sole_matrix;
    bool lacks_memory, stream_ended, ended;
    char block[BLOCK_BYTES];
};

static la_ssize_t read_file_block(struct archive *stream, void *context, const void **block)
{
    (void)stream;
    ferry_input *input = context;
    if (input->idle_bytes > FERRY_PADDING_MIB << 20) {
        input->cause = "the compressed data goes on, but yields nothing";
        return ARCHIVE_FATAL;
    }
    int bytes = gzread(input->file, input->block, sizeof input->block), error = Z_OK;
    *block = input->block;
    input->idle_bytes += bytes;
    if (bytes <= 0)
        gzerror(input->file, &error);
    if (error == Z_OK)
        return bytes;
    input->lacks_memory = error == Z_MEM_ERROR;
    input->cause = error == Z_ERRNO       ? strerror(errno)
                   : error == Z_BUF_ERROR ? "the compressed data is cut short"
                                          : "the compressed data is damaged";
    return ARCHIVE_FATAL;
}

static la_ssize_t read_stream_block(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    ferry_input *input = context;
    size_t bytes = 0;
    la_int64_t offset;
    int result = input->stream_ended
                     ? ARCHIVE_EOF
                     : archive_read_data_block(input->stream, block, &bytes, &offset);
    input->idle_bytes = 0;
    input->stream_ended = result == ARCHIVE_EOF;
    return result == ARCHIVE_OK || input->stream_ended ? (la_ssize_t)bytes : ARCHIVE_FATAL;
}

static ferry_status fail_to_read(const ferry_input *input)
{
    if (input->lacks_memory || archive_errno(input->stream) == ENOMEM ||
        archive_errno(input->archive) == ENOMEM)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory");
    if (input->cause)
        return ferry_fail(FERRY_ERROR_FILE, "%s", input->cause);
    const char *detail = archive_error_string(input->stream);
    if (!detail)
        detail = archive_error_string(input->archive);
    return ferry_fail(FERRY_ERROR_FILE, "the compressed data is damaged or cut short (%s)",
                      detail ? detail : "no detail");
}

/* Leaves `*entry` NULL at the end. */
static ferry_status next_member(const ferry_input *input, struct archive *archive,
                                struct archive_entry **entry)
{
    int result = archive_read_next_header(archive, entry);
    if (result == ARCHIVE_EOF)
        *entry = NULL;
    bool is_good = result == ARCHIVE_OK || result == ARCHIVE_WARN || result == ARCHIVE_EOF;
    return is_good && !input->cause ? FERRY_OK : fail_to_read(input);
}

/* A member has to be decompressed even to be passed over. */
static ferry_status count_other_member(ferry_input *input, struct archive_entry *entry)
{
    int64_t bytes = archive_entry_size(entry), most = (int64_t)MOST_OTHER_MEMBERS_GIB << 30;
    if (++input->members > MOST_MEMBERS)
        return ferry_fail(FERRY_ERROR_FILE, "the archive holds more than %d other members",
                          MOST_MEMBERS);
    if (bytes < 0 || bytes > most - input->other_bytes)
        return ferry_fail(FERRY_ERROR_FILE, "the archive holds more than %d GiB beside the matrix",
                          MOST_OTHER_MEMBERS_GIB);
    input->other_bytes += bytes;
    return FERRY_OK;
}

static ferry_status pass_over(ferry_input *input, struct archive_entry *entry)
{
    const char *name = archive_entry_pathname(entry);
    char *sole = input->sole_matrix;
    if (ferry_kind_of_member(name) == FERRY_MEMBER_OTHER || ferry_accompanies(name, sole))
        return count_other_member(input, entry);
    if (input->takes_sole_matrix)
        return ferry_fail(FERRY_ERROR_FILE,
                          "the archive holds several matrices, such as %s and %s; unpack it first",
                          sole, name);
    if (!*sole || ferry_accompanies(sole, name))
        snprintf(sole, sizeof input->sole_matrix, "%s", name);
    return count_other_member(input, entry);
}

static bool takes_member(ferry_input *input, const char *name)
{
    ferry_member_kind kind = ferry_kind_of_member(name);
    if (input->takes_sole_matrix)
        return kind != FERRY_MEMBER_OTHER && strcmp(name, input->sole_matrix) == 0;
    if (kind != FERRY_MEMBER_FLAT || input->start >= 0 || *input->sole_matrix)
        return kind == FERRY_MEMBER_MAIN;
    /* A pipe's later members are checked when they come. */
    snprintf(input->sole_matrix, sizeof input->sole_matrix, "%s", name);
    input->takes_sole_matrix = true;
    return true;
}

static ferry_status find_member(ferry_input *input, bool *is_found)
{
    for (;;) {
        struct archive_entry *entry;
        FERRY_TRY(next_member(input, input->archive, &entry));
        input->ended = archive_format(input->archive) == ARCHIVE_FORMAT_EMPTY;
        *is_found = input->ended || archive_format(input->archive) == ARCHIVE_FORMAT_RAW ||
                    (entry && takes_member(input, archive_entry_pathname(entry)));
        if (*is_found || !entry)
            return FERRY_OK;
        FERRY_TRY(pass_over(input, entry));
    }
}

/* The checksum comes last, after any members that follow the matrix, and their padding. */
static ferry_status read_to_end(ferry_input *input)
{
    input->ended = true;
    for (;;) {
        struct archive_entry *entry;
        FERRY_TRY(next_member(input, input->archive, &entry));
        if (!entry)
            break;
        FERRY_TRY(pass_over(input, entry));
    }
    for (int64_t padding = 0; !input->stream_ended;) {
        const void *block;
        la_ssize_t bytes = read_stream_block(NULL, input, &block);
        if (bytes < 0)
            return fail_to_read(input);
        if (ferry_limit_padding(&padding, (size_t)bytes, 0) != FERRY_OK)
            return ferry_fail(FERRY_ERROR_FILE, "more than %d MiB follow the end of the archive",
                              FERRY_PADDING_MIB);
    }
    return FERRY_OK;
}

static ferry_status open_reader(ferry_input *input, struct archive *reader,
                                archive_read_callback *read_block)
{
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    return archive_read_open(reader, input, NULL, read_block, NULL) == ARCHIVE_OK
               ? FERRY_OK
               : fail_to_read(input);
}

static ferry_status start_decompressing(ferry_input *input, bool *is_found)
{
    /* zlib closes the one that it gets. */
    int copy = fcntl(input->descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s", strerror(errno));
    input->file = gzdopen(copy, "rb");
    if (!input->file)
        close(copy);
    input->stream = archive_read_new();
    input->archive = archive_read_new();
    if (!input->file || !input->stream || !input->archive)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory");

    archive_read_support_filter_xz(input->stream);
    archive_read_support_filter_zstd(input->stream);
    archive_read_support_filter_bzip2(input->stream);
    FERRY_TRY(open_reader(input, input->stream, read_file_block));
    struct archive_entry *entry;
    FERRY_TRY(next_member(input, input->stream, &entry));
    input->stream_ended = !entry;

    archive_read_support_format_tar(input->archive);
    FERRY_TRY(open_reader(input, input->archive, read_stream_block));
    return find_member(input, is_found);
}

static void stop_decompressing(ferry_input *input)
{
    archive_read_free(input->archive);
    archive_read_free(input->stream);
    gzclose(input->file);
    input->archive = input->stream = NULL;
    input->file = NULL;
    input->idle_bytes = input->other_bytes = input->members = 0;
}

/* Only an archive's end shows that it has no NAME/NAME, so another matrix takes a second pass. */
static ferry_status reach_content(ferry_input *input)
{
    bool is_found = false;
    input->start = lseek(input->descriptor, 0, SEEK_CUR);
    FERRY_TRY(start_decompressing(input, &is_found));
    if (!is_found && *input->sole_matrix) {
        if (input->start < 0 || lseek(input->descriptor, input->start, SEEK_SET) < 0)
            return ferry_fail(
                FERRY_ERROR_FILE,
                "%s cannot be picked out of an archive in a pipe; save that to a file",
                input->sole_matrix);
        stop_decompressing(input);
        input->takes_sole_matrix = true;
        FERRY_TRY(start_decompressing(input, &is_found));
    }
    if (is_found)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_FILE, "%s",
                      input->members ? "the archive holds no Matrix Market or Rutherford-Boeing "
                                       "file, such as NAME/NAME.mtx"
                                     : "it starts with nothing but zero bytes");
}

bool ferry_input_is_archive(const ferry_input *input)
{
    return input->archive &&
           (archive_format(input->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

const char *ferry_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool ferry_input_is_rereadable(const char *path)
{
    /* Opening it will tell what is wrong with a folder, or a file that is not there. */
    struct stat file;
    return strcmp(path, "-") != 0 &&
           (stat(path, &file) != 0 || S_ISREG(file.st_mode) || S_ISDIR(file.st_mode));
}

ferry_status ferry_input_open_plain(const char *path, ferry_input **input)
{
    *input = NULL;
    if (!path)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path is NULL");
    int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                            : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s", strerror(errno));
    *input = calloc(1, sizeof **input);
    if (!*input) {
        close(descriptor);
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory");
    }
    (*input)->descriptor = descriptor;
    return FERRY_OK;
}

ferry_status ferry_input_open(const char *path, ferry_input **input)
{
    if (!input)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the place for the input is NULL");
    ferry_status status = ferry_input_open_plain(path, input);
    if (*input)
        status = reach_content(*input);
    if (status != FERRY_OK) {
        ferry_input_close(*input);
        *input = NULL;
    }
    return status;
}

static ferry_status read_plain(ferry_input *input, char *buffer, size_t capacity, size_t *bytes)
{
    ssize_t result = TEMP_FAILURE_RETRY(read(input->descriptor, buffer, capacity));
    if (result < 0)
        return ferry_fail(FERRY_ERROR_FILE, "%s", strerror(errno));
    *bytes = (size_t)result;
    return FERRY_OK;
}

ferry_status ferry_input_read(ferry_input *input, char *buffer, size_t capacity, size_t *bytes)
{
    if (!input || !buffer || !bytes)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the input, the buffer or the count is NULL");
    *bytes = 0;
    if (input->ended || capacity == 0)
        return FERRY_OK;
    if (!input->archive)
        return read_plain(input, buffer, capacity, bytes);
    la_ssize_t result = archive_read_data(input->archive, buffer, capacity);
    if (result < 0)
        return fail_to_read(input);
    *bytes = (size_t)result;
    return result ? FERRY_OK : read_to_end(input);
}

void ferry_input_close(ferry_input *input)
{
    if (!input)
        return;
    stop_decompressing(input);
    close(input->descriptor);
    free(input);
}

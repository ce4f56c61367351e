#include "io/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { BLOCK_BYTES = 1 << 17 };

/* libarchive's gzip filter ignores the checksum, and so passes damaged data as good. It therefore
 * reads through zlib, which verifies gzip and hands over anything else unchanged. */
struct ferry_input {
    int descriptor; /* until `file` owns it */
    gzFile file;
    const char *file_error;
    struct archive *archive;
    bool ended;
    char block[BLOCK_BYTES];
};

static la_ssize_t read_block(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    ferry_input *input = context;
    int bytes = gzread(input->file, input->block, sizeof input->block), error = Z_OK;
    *block = input->block;
    if (bytes <= 0)
        gzerror(input->file, &error);
    if (error == Z_OK)
        return bytes;
    input->file_error = error == Z_ERRNO       ? strerror(errno)
                        : error == Z_BUF_ERROR ? "the compressed data is cut short"
                                               : "the compressed data is damaged";
    return ARCHIVE_FATAL;
}

static ferry_status fail_to_read(const ferry_input *input)
{
    if (input->file_error)
        return ferry_fail(FERRY_ERROR_FILE, "%s", input->file_error);
    const char *detail = archive_error_string(input->archive);
    return ferry_fail(FERRY_ERROR_FILE, "the compressed data is damaged or cut short (%s)",
                      detail ? detail : "no detail");
}

/* SuiteSparse names the matrix after its folder. Right-hand sides and the like lie beside it. */
static bool is_named_after_folder(const char *member)
{
    const char *slash = member ? strrchr(member, '/') : NULL;
    if (!slash)
        return false;
    const char *folder = slash;
    while (folder > member && folder[-1] != '/')
        folder--;
    size_t length = (size_t)(slash - folder);
    return strncmp(slash + 1, folder, length) == 0 && strcmp(slash + 1 + length, ".mtx") == 0;
}

static ferry_status find_member(ferry_input *input)
{
    for (;;) {
        struct archive_entry *entry;
        int result = archive_read_next_header(input->archive, &entry);
        input->ended = archive_format(input->archive) == ARCHIVE_FORMAT_EMPTY;
        if (input->ended)
            return input->file_error ? fail_to_read(input) : FERRY_OK;
        if (result == ARCHIVE_EOF)
            return ferry_fail(FERRY_ERROR_FILE,
                              "the archive holds no Matrix Market file named NAME/NAME.mtx");
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return fail_to_read(input);
        if (archive_format(input->archive) == ARCHIVE_FORMAT_RAW ||
            is_named_after_folder(archive_entry_pathname(entry)))
            return FERRY_OK;
    }
}

/* The checksum comes last, after any members that follow the matrix. */
static ferry_status read_to_end(ferry_input *input)
{
    struct archive_entry *entry;
    int result;
    do
        result = archive_read_next_header(input->archive, &entry);
    while (result == ARCHIVE_OK || result == ARCHIVE_WARN);
    input->ended = true;
    return result == ARCHIVE_EOF && !input->file_error ? FERRY_OK : fail_to_read(input);
}

static ferry_status start_decompressing(ferry_input *input)
{
    input->file = gzdopen(input->descriptor, "rb");
    if (input->file)
        input->descriptor = -1;
    input->archive = archive_read_new();
    if (!input->file || !input->archive)
        return ferry_fail(FERRY_ERROR_MEMORY, "out of memory");

    archive_read_support_filter_xz(input->archive);
    archive_read_support_filter_zstd(input->archive);
    archive_read_support_filter_bzip2(input->archive);
    archive_read_support_format_tar(input->archive);
    archive_read_support_format_raw(input->archive);
    archive_read_support_format_empty(input->archive);
    /* Otherwise reading stops at tar's end mark, short of the checksum. */
    archive_read_set_format_option(input->archive, "tar", "read_concatenated_archives", "1");
    if (archive_read_open(input->archive, input, NULL, read_block, NULL) != ARCHIVE_OK)
        return fail_to_read(input);
    return find_member(input);
}

const char *ferry_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

ferry_status ferry_input_open_plain(const char *path, ferry_input **input)
{
    *input = NULL;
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
    ferry_status status = ferry_input_open_plain(path, input);
    if (*input)
        status = start_decompressing(*input);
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
    *bytes = 0;
    if (input->ended)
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
    archive_read_free(input->archive);
    gzclose(input->file);
    if (input->descriptor >= 0)
        close(input->descriptor);
    free(input);
}

#include "runtime/tuning/file.h"

#include "runtime/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT = 1, LONGEST_NAME = 255, LONGEST_LINE = 4096, LARGEST_FILE_MIB = 16 };
enum { DEVICE, KERNEL, SIZE_CLASS, TUNABLE, VALUE, FIELD_COUNT };

static const char heading[] = "ferry-tuning",
                  columns[] = "device | kernel | size | tunable | value";
static const char byte_order_mark[] = "\xef\xbb\xbf", blanks[] = " \t\r\n";

ferry_index ferry_size_class(ferry_index size)
{
    if (size <= 1)
        return 1;
    int power = 63 - __builtin_clzll((uint64_t)size);
    ferry_index below = (ferry_index)1 << power;
    return power < 62 && (double)size > M_SQRT2 * (double)below ? 2 * below : below;
}

bool ferry_same_tuning_key(const tuning_key *a, const tuning_key *b)
{
    return a->size_class == b->size_class && !strcmp(a->tunable, b->tunable) &&
           !strcmp(a->kernel, b->kernel) && !strcmp(a->device, b->device);
}

bool ferry_is_storable_name(const char *name)
{
    size_t length = strlen(name);
    return length > 0 && length <= LONGEST_NAME && !strpbrk(name, "|\t\r\n") && name[0] != ' ' &&
           name[length - 1] != ' ';
}

typedef struct {
    const char *path;
    FILE *file;
    int line_number;
    bool has_heading;
    char line[LONGEST_LINE], fields[LONGEST_LINE]; /* the latter is cut up for the record */
    const char *text;                              /* the line without its blanks */
    bool is_record;
    tuning_record record;
} reader;

static ferry_status system_failure(const char *path)
{
    return ferry_fail(FERRY_ERROR_FILE, "%s: %s", path, strerror(errno));
}

#define DAMAGED(r, format, ...) \
    ferry_fail(FERRY_ERROR_FILE, "%s:%d: " format, (r)->path, (r)->line_number, __VA_ARGS__)

static char *trimmed(char *text)
{
    text += strspn(text, blanks);
    for (char *end = text + strlen(text); end > text && strchr(blanks, end[-1]);)
        *--end = '\0';
    return text;
}

static bool parse_integer(const char *text, int64_t lowest, int64_t highest, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno && *value >= lowest && *value <= highest;
}

static bool has_heading_word(const char *text)
{
    return strncasecmp(text, heading, strlen(heading)) == 0;
}

static ferry_status parse_heading(reader *r)
{
    int64_t format;
    if (!has_heading_word(r->text) ||
        !parse_integer(r->text + strlen(heading), 1, INT64_MAX, &format))
        return DAMAGED(r, "a tuning file starts with '%s %d'", heading, FORMAT);
    if (format > FORMAT)
        return DAMAGED(r, "format %" PRId64 " is from a newer Ferry; this one reads %d", format,
                       FORMAT);
    r->has_heading = true;
    return FERRY_OK;
}

static ferry_status parse_record(reader *r)
{
    char *rest = memcpy(r->fields, r->text, strlen(r->text) + 1), *fields[FIELD_COUNT];
    for (int k = 0; k < FIELD_COUNT; k++) {
        fields[k] = rest ? trimmed(strsep(&rest, "|")) : NULL;
        if (!fields[k] || !*fields[k] || (k == VALUE && rest))
            return DAMAGED(r, "expected %s", columns);
    }
    int64_t size, value = 0;
    if (!parse_integer(fields[SIZE_CLASS], 1, INT64_MAX, &size) || size != ferry_size_class(size))
        return DAMAGED(r, "the size '%.40s' is not a power of two", fields[SIZE_CLASS]);
    bool is_set = strcasecmp(fields[VALUE], "default") != 0;
    if (is_set && !parse_integer(fields[VALUE], INT_MIN, INT_MAX, &value))
        return DAMAGED(r, "the value '%.40s' is neither an int nor 'default'", fields[VALUE]);
    r->record = (tuning_record){
        {fields[DEVICE], fields[KERNEL], fields[TUNABLE], size}, is_set, (int)value};
    r->is_record = true;
    return FERRY_OK;
}

/* Leaves `text` NULL at the end of the file. */
static ferry_status read_line(reader *r)
{
    r->text = NULL;
    r->is_record = false;
    r->line_number++;
    size_t length = 0;
    int byte;
    while ((byte = getc(r->file)) != EOF && byte != '\n') {
        if (!byte || length == LONGEST_LINE - 1)
            return DAMAGED(r, "%s", byte ? "the line is too long" : "this is not UTF-8 text");
        r->line[length++] = (char)byte;
    }
    if (ferror(r->file))
        return system_failure(r->path);
    if (byte == EOF && !length)
        return FERRY_OK;
    r->line[length] = '\0';
    size_t mark = strlen(byte_order_mark);
    r->text = trimmed(r->line + (strncmp(r->line, byte_order_mark, mark) ? 0 : mark));
    if (!*r->text || *r->text == '#')
        return FERRY_OK;
    /* Files may have been joined end to end. */
    bool is_heading = !r->has_heading || has_heading_word(r->text);
    return is_heading ? parse_heading(r) : parse_record(r);
}

/* Opening a pipe must not block. */
static ferry_status open_regular(const char *path, int access, FILE **file, struct stat *facts)
{
    int descriptor = open(path, access | O_CLOEXEC | O_NONBLOCK, 0666);
    if (descriptor < 0)
        return system_failure(path);
    bool is_regular = fstat(descriptor, facts) == 0 && S_ISREG(facts->st_mode);
    if (is_regular && facts->st_size > LARGEST_FILE_MIB << 20) {
        close(descriptor);
        ferry_fail(FERRY_ERROR_FILE, "%s: it is larger than %d MiB", path, LARGEST_FILE_MIB);
        return FERRY_ERROR_FILE;
    }
    *file = is_regular ? fdopen(descriptor, "r") : NULL;
    if (*file)
        return FERRY_OK;
    close(descriptor);
    return is_regular ? system_failure(path)
                      : ferry_fail(FERRY_ERROR_FILE, "%s: not a regular file", path);
}

static ferry_status visit_records(const char *path, FILE *file, tuning_visitor *visit)
{
    reader r = {.path = path, .file = file};
    if (fseek(file, 0, SEEK_SET) != 0)
        return system_failure(path);
    do {
        FERRY_TRY(read_line(&r));
        if (r.is_record && visit)
            FERRY_TRY(visit(&r.record));
    } while (r.text);
    return FERRY_OK;
}

ferry_status ferry_read_tuning_file(const char *path, tuning_visitor *visit)
{
    FILE *file = NULL;
    struct stat facts;
    if (stat(path, &facts) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return FERRY_OK;
    FERRY_TRY(open_regular(path, O_RDONLY, &file, &facts));
    ferry_status status = visit_records(path, file, NULL);
    if (status == FERRY_OK)
        status = visit_records(path, file, visit);
    fclose(file);
    return status;
}

/* Closing alone would leave the lock with any child that was forked meanwhile. */
static void close_locked(FILE *file)
{
    flock(fileno(file), LOCK_UN);
    fclose(file);
}

/* Whoever held the lock before may have replaced the file, and then it is the wrong one. */
static ferry_status open_locked(const char *path, FILE **file, struct stat *facts)
{
    for (;;) {
        FERRY_TRY(open_regular(path, O_RDWR | O_CREAT, file, facts));
        /* Where a file system has no locks, a lost update is better than none at all. */
        while (flock(fileno(*file), LOCK_EX) != 0 && errno == EINTR)
            continue;
        struct stat named;
        if (stat(path, &named) == 0 && named.st_ino == facts->st_ino)
            return FERRY_OK;
        close_locked(*file);
    }
}

static bool has_key(const tuning_record *records, int count, const tuning_key *key)
{
    for (int k = 0; k < count; k++)
        if (ferry_same_tuning_key(&records[k].key, key))
            return true;
    return false;
}

static ferry_status write_merged(reader *old, const tuning_record *records, int count, FILE *out)
{
    do {
        FERRY_TRY(read_line(old));
        if (old->text && !(old->is_record && has_key(records, count, &old->record.key)))
            fprintf(out, "%s\n", old->text);
    } while (old->text);
    if (!old->has_heading)
        fprintf(out, "%s %d\n# %s\n", heading, FORMAT, columns);
    for (const tuning_record *each = records; each < records + count; each++) {
        char value[16] = "default";
        if (each->is_set)
            snprintf(value, sizeof value, "%d", each->value);
        fprintf(out, "%s | %s | %" PRId64 " | %s | %s\n", each->key.device, each->key.kernel,
                each->key.size_class, each->key.tunable, value);
    }
    bool is_written = fflush(out) == 0 && !ferror(out) && fsync(fileno(out)) == 0;
    return is_written ? FERRY_OK : system_failure(old->path);
}

/* Readers see the old file or the new one, never a part. A link to it stays a link. */
static ferry_status replace(reader *old, mode_t mode, const tuning_record *records, int count)
{
    char target[PATH_MAX], temporary[PATH_MAX + sizeof ".XXXXXX"];
    if (!realpath(old->path, target))
        return system_failure(old->path);
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", target);
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0)
        return system_failure(temporary);
    FILE *out = fchmod(descriptor, mode) == 0 ? fdopen(descriptor, "w") : NULL;
    ferry_status status = out ? write_merged(old, records, count, out) : system_failure(temporary);
    if ((out ? fclose(out) : close(descriptor)) != 0 && status == FERRY_OK)
        status = system_failure(temporary);
    if (status == FERRY_OK && rename(temporary, target) != 0)
        status = system_failure(old->path);
    if (status != FERRY_OK)
        unlink(temporary);
    return status;
}

ferry_status ferry_update_tuning_file(const char *path, const tuning_record *records, int count)
{
    reader old = {.path = path};
    struct stat facts = {0};
    ferry_make_folders_above(path);
    FERRY_TRY(open_locked(path, &old.file, &facts));
    ferry_status status = replace(&old, facts.st_mode & ALLPERMS, records, count);
    close_locked(old.file);
    return status;
}

/* Compressed files and SuiteSparse archives: whole, cut short and damaged. */
#include "checks.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int filters[] = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD,
                              ARCHIVE_FILTER_BZIP2};

static const char other_matrix[] = "%%MatrixMarket matrix array real general\n1 1\n5\n";

/* A list of members ends with one that has no name. */
typedef struct {
    const char *name, *text;
} member;

typedef struct {
    char bytes[1 << 19];
    size_t size;
} packed_file;

static char *sample_text(int rows)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fprintf(stream, "%%%%MatrixMarket matrix array real general\n%d 1\n", rows);
    uint64_t seed = 5;
    for (int row = 0; row < rows; row++)
        fprintf(stream, "%.17g\n", random_real(&seed));
    fclose(stream);
    return text;
}

/* Valid until the next call. */
static packed_file *pack(int filter, int format, const member *members)
{
    static packed_file packed;
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_add_filter(archive, filter), ARCHIVE_OK);
    assert_int_equal(archive_write_set_format(archive, format), ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(archive, 1);
    assert_int_equal(
        archive_write_open_memory(archive, packed.bytes, sizeof packed.bytes, &packed.size),
        ARCHIVE_OK);
    for (; members->name; members++) {
        size_t size = strlen(members->text);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members->name);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)size);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        assert_int_equal(archive_write_data(archive, members->text, size), size);
        archive_entry_free(entry);
    }
    assert_int_equal(archive_write_free(archive), ARCHIVE_OK);
    return &packed;
}

static packed_file *compress_text(int filter, const char *text)
{
    return pack(filter, ARCHIVE_FORMAT_RAW, (member[]){{"matrix", text}, {0}});
}

static ferry_status read_packed(const packed_file *packed, size_t size, ferry_matrix *matrix)
{
    remove(temporary_path("packed"));
    return try_matrix(write_temporary("packed", packed->bytes, size), "mtx", NO_LIMIT, matrix);
}

static void assert_holds(const packed_file *packed, const char *text)
{
    ferry_matrix plain = read_matrix_text(text), unpacked;
    assert_ok(read_packed(packed, packed->size, &unpacked));
    assert_same_matrix(&plain, &unpacked);
    ferry_matrix_free(&plain);
    ferry_matrix_free(&unpacked);
}

TEST(every_compression_reads_as_plain_text)
{
    char *text = sample_text(20000);
    for (size_t i = 0; i < COUNT(filters); i++)
        assert_holds(compress_text(filters[i], text), text);
    free(text);
}

/* Parallel compressors write such files. */
TEST(streams_may_be_joined)
{
    static packed_file joined;
    for (size_t i = 0; i < COUNT(filters); i++) {
        joined = *compress_text(filters[i], "%%MatrixMarket matrix array real general\n1 ");
        const packed_file *second = compress_text(filters[i], "1\n5\n");
        memcpy(joined.bytes + joined.size, second->bytes, second->size);
        joined.size += second->size;
        assert_holds(&joined, other_matrix);
    }
}

TEST(the_member_is_chosen_by_name)
{
    char *text = sample_text(10);
    member members[] = {{"cage/cage_b.mtx", other_matrix}, {"cage/._cage.mtx", "metadata"},
                        {"cage/cag.mtx", other_matrix},    {"./cage/cage.mtx", text},
                        {"cage/cage_x.mtx", other_matrix}, {0}};
    assert_holds(pack(ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_TAR_USTAR, members), text);

    members[3].name = "cage/cage.mat";
    members[2].name = "cage/README.txt";
    const packed_file *packed = pack(ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_TAR_USTAR, members);
    ferry_matrix matrix;
    assert_refused(read_packed(packed, packed->size, &matrix), FERRY_ERROR_FILE,
                   "holds no Matrix Market or Rutherford-Boeing file");
    free(text);
}

#define TAR(...) pack(ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_TAR_USTAR, (member[]){__VA_ARGS__, {0}})

static const char boeing_matrix[] =
    "t\n3 1 1 1\nrua 1 1 1 0\n(2I2) (1I2) (1F4.1)\n 1 2\n 1\n 5.0\n";

TEST(rutherford_boeing_is_unpacked_too)
{
    for (size_t i = 0; i < COUNT(filters); i++)
        assert_holds(compress_text(filters[i], boeing_matrix), other_matrix);
    assert_holds(TAR({"a/a_b.mtx", "no"}, {"a/a.rb", boeing_matrix}, {"a/a_x.rb", "no"}),
                 other_matrix);
}

TEST(an_archive_may_hold_one_matrix_under_any_name)
{
    assert_holds(TAR({"m.mtx", other_matrix}), other_matrix);
    assert_holds(TAR({"notes.txt", "no"}, {"run/._m.rua", "no"}, {"run/m.rua", boeing_matrix}),
                 other_matrix);
    assert_holds(
        TAR({"m_b.mtx", "no"}, {"m_x.mtx", "no"}, {"m.mtx", other_matrix}, {"m_y.mtx", "no"}),
        other_matrix);
    assert_holds(TAR({"stray.mtx", "no"}, {"a/a.mtx", other_matrix}), other_matrix);
    const packed_file *packed = TAR({"m.mtx", other_matrix}, {"n.mtx", other_matrix});
    ferry_matrix matrix;
    assert_refused(read_packed(packed, packed->size, &matrix), FERRY_ERROR_FILE,
                   "several matrices, such as m.mtx and n.mtx");
}

static ferry_status read_piped(const packed_file *packed, ferry_matrix *matrix)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], packed->bytes, packed->size), packed->size);
    assert_int_equal(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
    return try_matrix("-", NULL, NO_LIMIT, matrix);
}

TEST(a_pipe_has_one_pass_to_find_the_matrix)
{
    ferry_matrix matrix;
    assert_ok(read_piped(TAR({"./m.rb", boeing_matrix}, {"./m_b.mtx", "no"}), &matrix));
    assert_true(matrix.entries == 1 && matrix.values[0] == 5);
    ferry_matrix_free(&matrix);
    assert_refused(read_piped(TAR({"m_b.mtx", other_matrix}, {"m.mtx", other_matrix}), &matrix),
                   FERRY_ERROR_FILE, "several matrices");
    assert_refused(read_piped(TAR({"run/m.mtx", other_matrix}), &matrix), FERRY_ERROR_FILE,
                   "run/m.mtx cannot be picked out of an archive in a pipe");
}

static void assert_every_cut_is_refused(const packed_file *packed)
{
    for (size_t size = 1; size < packed->size; size++) {
        ferry_matrix matrix;
        assert_refused(read_packed(packed, size, &matrix), FERRY_ERROR_FILE, "packed:");
    }
}

TEST(files_cut_short_are_refused)
{
    char *text = sample_text(10);
    for (size_t i = 0; i < COUNT(filters); i++)
        assert_every_cut_is_refused(compress_text(filters[i], text));
    assert_every_cut_is_refused(
        pack(ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_TAR_USTAR, (member[]){{"a/a.mtx", text}, {0}}));
    free(text);
}

/* Some bytes, such as the time stamp, can change without harm. */
static void assert_damage_never_changes_the_matrix(packed_file *packed, const char *text)
{
    ferry_matrix plain = read_matrix_text(text);
    for (size_t i = 0; i < packed->size; i++) {
        ferry_matrix matrix;
        packed->bytes[i] ^= 4;
        ferry_status status = read_packed(packed, packed->size, &matrix);
        packed->bytes[i] ^= 4;
        if (status == FERRY_OK)
            assert_same_matrix(&plain, &matrix);
        else
            assert_refused(status, FERRY_ERROR_FILE, "packed:");
        ferry_matrix_free(&matrix);
    }
    ferry_matrix_free(&plain);
}

/* libarchive writes zstd without the optional checksum, so that is left out. */
TEST(damage_is_noticed)
{
    char *text = sample_text(20);
    for (size_t i = 0; i < COUNT(filters); i++)
        if (filters[i] != ARCHIVE_FILTER_ZSTD)
            assert_damage_never_changes_the_matrix(compress_text(filters[i], text), text);
    free(text);
}

TEST(the_checksum_after_later_members_is_verified)
{
    char *long_text = sample_text(20000);
    packed_file *packed =
        pack(ARCHIVE_FILTER_GZIP, ARCHIVE_FORMAT_TAR_USTAR,
             (member[]){{"a/a.mtx", other_matrix}, {"a/a_b.mtx", long_text}, {0}});
    free(long_text);
    packed->bytes[packed->size - 8] ^= 1;
    ferry_matrix matrix;
    assert_refused(read_packed(packed, packed->size, &matrix), FERRY_ERROR_FILE, "damaged");
}

int main(void)
{
    return run_cases(NULL);
}

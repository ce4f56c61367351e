/* ferry export */
#include "sample.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 32 };

/* Reads one field by RFC 4180, and stops at its comma or line end. */
static json_t *read_field(const char **text)
{
    char field[4096];
    size_t length = 0;
    for (bool is_quoted = false; is_quoted || !strchr(",\n", **text); ++*text) {
        assert_true(**text && length < sizeof field);
        if (**text != '"')
            field[length++] = **text;
        else if (is_quoted && (*text)[1] == '"')
            field[length++] = *++*text;
        else
            is_quoted = !is_quoted;
    }
    return json_stringn(field, length);
}

/* An object for each row, whose keys are the headings. */
static json_t *read_rows(const char *text)
{
    json_t *headings = json_array(), *rows = json_array();
    for (bool is_first = true; *text; is_first = false) {
        json_t *row = json_object();
        for (size_t k = 0; k < COLUMNS; k++) {
            json_t *field = read_field(&text);
            assert_int_equal(*text++, k + 1 < COLUMNS ? ',' : '\n');
            if (is_first)
                json_array_append_new(headings, field);
            else
                json_object_set_new(row, json_string_value(json_array_get(headings, k)), field);
        }
        if (!is_first)
            json_array_append(rows, row);
        json_decref(row);
    }
    json_decref(headings);
    return rows;
}

static void assert_row(json_t *rows, size_t place, const char *const *pairs)
{
    for (; *pairs; pairs += 2)
        assert_string_equal(text_at(json_array_get(rows, place), pairs[0]), pairs[1]);
}

TEST(each_result_is_a_row)
{
    json_t *rows = read_rows(run_verified(FERRY("export", SAMPLE)).out);
    assert_int_equal(json_array_size(rows), SAMPLE_RESULTS + 1);
    assert_row(rows, TRIAD_GPU,
               WORDS("host", "sample", "workload", "stream", "case", "triad", "device", "cuda:0",
                     "model", "Imaginary GPU", "job", "size=100000000", "check", "verified", "runs",
                     "20", "min_seconds", "0.00294", "lower_quartile_seconds", "0.00297",
                     "median_seconds", "0.003", "upper_quartile_seconds", "0.00303", "max_seconds",
                     "0.00315", "bytes", "2400000000", "bytes_per_second", "8e+11",
                     "share_of_ceiling", "0.4", "ranks", ""));
    assert_row(rows, GEMM_CPU, WORDS("variant", "tuned", "flops_per_second", "5e+11"));
    assert_row(rows, SPMV_NOISY, WORDS("noisy", "true"));
    assert_row(rows, SPMV_FAILED,
               WORDS("check", "failed", "median_seconds", "", "bytes_per_second", "", "note",
                     "y[7] is 3, not 4"));
    assert_row(rows, ATAX_UNCHECKED, WORDS("check", "unchecked", "median_seconds", "0.0002"));
    assert_row(rows, TRIAD_RANKS,
               WORDS("ranks", "4", "fastest_rank_seconds", "0.03", "slowest_rank_seconds", "0.05",
                     "slowest_rank", "2", "slowest_host", "node2", "share_of_ceiling", ""));
    assert_row(rows, SAMPLE_RESULTS,
               WORDS("check", "skipped", "bytes", "", "note", "too slow on one thread"));
    json_decref(rows);
}

TEST(several_files_share_one_heading)
{
    const char *other = save(load_sample(), "other.json"), *path = temporary_path("both.csv");
    assert_string_equal(run_verified(FERRY("export", SAMPLE, other, "-o", path)).out, "");
    char *text = read_whole_file(path, NULL);
    json_t *rows = read_rows(text);
    assert_int_equal(json_array_size(rows), 2 * (SAMPLE_RESULTS + 1));
    assert_row(rows, SAMPLE_RESULTS + 1, WORDS("file", other));
    json_decref(rows);
    free(text);
}

TEST(names_stay_text)
{
    static const char *const names[][2] = {
        {"=1+2", "'=1+2"},      {"+1", "'+1"},
        {"-1", "'-1"},          {" @SUM(A1)", "' @SUM(A1)"},
        {"a,\"b\"", "a,\"b\""}, {"a\r\nb\033[1m", "a??b?[1m"},
        {"\t=1", "?=1"},        {"größe", "größe"},
    };
    enum { NAMES = sizeof names / sizeof *names };
    json_t *document = load_sample();
    for (size_t k = 0; k < NAMES; k++)
        json_object_set_new(result_at(document, k), "case", json_string(names[k][0]));
    json_t *rows = read_rows(run_verified(FERRY("export", save(document, "names.json"))).out);
    for (size_t k = 0; k < NAMES; k++)
        assert_row(rows, k, WORDS("case", names[k][1]));
    json_decref(rows);
}

int main(void)
{
    return run_cases(NULL);
}

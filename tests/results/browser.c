/* A report in headless Chromium, driven by probe.js. */
#include "sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MORE_RESULTS = 300 };

static const char *browser;

static const char *write_long_results(void)
{
    json_t *document = load_sample();
    set_member(result_at(document, STRIDE_1), "case", "\"gather stride 16\"");
    for (int k = 0; k < MORE_RESULTS; k++)
        json_array_append_new(member(document, "results"),
                              json_deep_copy(result_at(document, TRIAD_CPU)));
    extend_names(document, "<q>");
    return save(document, "long.json");
}

static const char *write_probed_page(void)
{
    const char *page = run_verified(FERRY("report", write_long_results(), "-o-")).out;
    const char *title = strstr(page, "<title>"), *path = temporary_path("page.html");
    char *probe = read_whole_file(RESULTS_FOLDER "/probe.js", NULL);
    FILE *file = fopen(path, "w");
    assert_true(title && file);
    fprintf(file, "%.*s<script>%s</script>%s", (int)(title - page), page, probe, title);
    assert_int_equal(fclose(file), 0);
    free(probe);
    return path;
}

TEST(tables_sort_and_nothing_is_fetched)
{
    const char *page = write_probed_page();
    /* Its profile and caches go there. */
    setenv("HOME", temporary_path(""), 1);
    /* Chromium's sandbox does not start for root, or in most containers. */
    const char *seen = run_expecting(0,
                                     WORDS("timeout", "300", browser, "--headless", "--no-sandbox",
                                           "--disable-gpu", "--disable-dev-shm-usage",
                                           "--disable-background-networking",
                                           "--host-resolver-rules=MAP * ~NOTFOUND",
                                           "--virtual-time-budget=10000", "--dump-dom", page),
                                     NULL)
                           .out;
    assert_contains(seen, "at first: 300 rows\n"
                          "all: 315 rows\n"
                          "up: 400 µs|4.00 ms|40.0 ms\n"
                          "down: 20.0 ms|5.00 ms||\n"
                          "by name: gather stride 8&lt;q&gt;|gather stride 16&lt;q&gt;\n"
                          "elements from names: 0\n"
                          "refused: media-src\n"
                          "fetched: 0\n"
                          "errors: 0 \n");
}

static const char *find_browser(void)
{
    static const char *const names[] = {"chromium", "chromium-browser", "google-chrome"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++) {
        program_result asked = run_program(WORDS(names[k], "--version"), NULL);
        bool is_there = asked.status == 0;
        free_program_result(&asked);
        if (is_there)
            return names[k];
    }
    return NULL;
}

int main(void)
{
    browser = find_browser();
    if (!browser) {
        puts("skipped: Chromium is not on the PATH");
        return EXIT_SKIPPED;
    }
    return run_cases(NULL);
}

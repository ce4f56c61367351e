#include "running.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *suite_of(const char *text)
{
    char json[1024];
    assert_true(snprintf(json, sizeof json, "%s", text) < (int)sizeof json);
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    return write_temporary_text("suite.json", json);
}

outcome run_suite(const char *text)
{
    return run_verified(SPATTER_JSON("-f", suite_of(text)));
}

void assert_list(json_t *object, const char *path, const char *expected)
{
    char *text = json_dumps(member(object, path), JSON_COMPACT);
    assert_string_equal(text, expected);
    free(text);
}

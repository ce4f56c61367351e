#include "long_double.h"

#include <string.h>

static bool is_word(const char *at, const char *word)
{
    return name_length(at) == strlen(word) && starts_with(at, word);
}

void append_without_long_double(text *to, const scanned_file *file, size_t begin, size_t end)
{
    const char *code = file->code;
    for (const char *at = code + begin; (at = next_name(at)) && at < code + end;
         at += name_length(at)) {
        const char *second = at + name_length(at);
        second += strspn(second, " \t");
        if (!(is_word(at, "long") && is_word(second, "double")) &&
            !(is_word(at, "double") && is_word(second, "long")))
            continue;
        append(to, file->content.data + begin, (size_t)(at - code) - begin);
        append_format(to, "devices_have_no_long_double");
        begin = (size_t)(at - code) + name_length(at);
        append(to, file->content.data + begin, (size_t)(second - code) - begin);
        begin = (size_t)(second - code) + name_length(second);
        at = second;
    }
    append(to, file->content.data + begin, end - begin);
}

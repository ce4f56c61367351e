#include "words.h"

#include "results/parse.h"

#include <string.h>

/* Blanks and comments take no memory, so the memory limit would never stop an endless stream. */
enum { MOST_PADDING_MIB = 16, BYTES_FOR_A_VALUE = 1024, QUOTED_BYTES = 40 };

ferry_status fail_at_line(const word_reader *r, ferry_status status)
{
    return ferry_fail(status, "%s:%lld: %s", r->name, r->line ? (long long)r->line : 1,
                      ferry_error());
}

static ferry_status refuse(const word_reader *r, const char *cause)
{
    return fail_at_line(r, ferry_fail(FERRY_ERROR_FILE, "%s", cause));
}

ferry_status fail_expecting(const word_reader *r, const char *wanted)
{
    short_text found = format_text("\"%.*s%s\"", QUOTED_BYTES, r->word,
                                   strlen(r->word) > QUOTED_BYTES ? "..." : "");
    return refuse(r, format_text("expected %s, found %s", wanted,
                                 *r->word ? found.text : "the end of the line")
                         .text);
}

/* Leaves the block empty at the end of the file. */
static ferry_status read_block(word_reader *r)
{
    r->at = r->filled = 0;
    if (r->padding > MOST_PADDING_MIB << 20)
        return refuse(
            r,
            format_text("more than %d MiB of text hold few values or none", MOST_PADDING_MIB).text);
    ferry_status status = ferry_input_read(r->input, r->block, sizeof r->block, &r->filled);
    return status == FERRY_OK ? FERRY_OK : fail_at_line(r, status);
}

ferry_status next_word(word_reader *r)
{
    size_t length = 0;
    bool follows_return = false;
    for (;; r->at++, r->padding++) {
        if (r->at == r->filled)
            FERRY_TRY(read_block(r));
        r->ended = !r->filled && !r->is_in_line;
        r->line += r->filled && !r->is_in_line;
        char next = r->filled ? r->block[r->at] : '\n';
        if (!next)
            return refuse(r, "the file must be ASCII or UTF-8 text");
        bool is_blank = next == ' ' || next == '\t' || next == '\r' || next == '\f';
        if (length && (is_blank || next == '\n'))
            break;
        r->is_in_line = next != '\n';
        if (!r->is_in_line) {
            r->at += r->filled > 0;
            r->padding++;
            break;
        }
        follows_return |= next == '\r';
        if (!is_blank && length < sizeof r->word_room - 1)
            r->word_room[length++] = next;
        else if (!is_blank)
            r->word_room[length - 1] = '?'; /* so that what was cut passes for no number */
    }
    r->word_room[length] = 0;
    r->word = r->word_room;
    if (length && follows_return && r->line == 1)
        return refuse(r, "lines must end in LF or CRLF, not CR");
    return FERRY_OK;
}

ferry_status next_after_value(word_reader *r)
{
    r->padding = r->padding > BYTES_FOR_A_VALUE ? r->padding - BYTES_FOR_A_VALUE : 0;
    return next_word(r);
}

bool at_line_end(const word_reader *r)
{
    return !*r->word || *r->word == '%' || !strcmp(r->word, "#");
}

ferry_status skip_to_data(word_reader *r)
{
    for (bool in_comment = false; !r->ended && (in_comment || at_line_end(r));) {
        in_comment = *r->word;
        FERRY_TRY(next_word(r));
    }
    return FERRY_OK;
}

ferry_status open_words(const char *path, word_reader *r)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    *r = (word_reader){.name = input_name(path)};
    ferry_status status = ferry_input_open(path, &r->input);
    if (status != FERRY_OK)
        return ferry_fail(status, "%s: %s", r->name, ferry_error());
    FERRY_TRY(next_word(r));
    if (!strncmp(r->word, byte_order_mark, strlen(byte_order_mark)))
        r->word += strlen(byte_order_mark);
    while (!r->ended && !*r->word)
        FERRY_TRY(next_word(r));
    return FERRY_OK;
}

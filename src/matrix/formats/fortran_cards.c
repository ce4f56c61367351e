/* Fortran's numbers lie in columns, and may touch. Programs in other languages, SciPy among them,
 * put blanks between the numbers and often declare another width than they write. So a line is
 * read either way. */
#include "matrix/formats/fortran_cards.h"

#include <string.h>

enum { MOST_FORMAT_NUMBER = 9999, LONGEST_FIELD = 256, MOST_EXPONENT = 99999 };

static bool is_one_of(char character, const char *set)
{
    return character && strchr(set, character);
}

/* 0 if there are no digits. It stops growing once past `most`. */
static int take_digits(const char **text, int most)
{
    int number = 0;
    for (; ferry_is_digit(**text); ++*text)
        if (number <= most)
            number = 10 * number + (**text - '0');
    return number;
}

static int take_sign(const char **text)
{
    return is_one_of(**text, "+-") && *(*text)++ == '-' ? -1 : 1;
}

bool ferry_take_fortran_format(ferry_lines *lines, ferry_fortran_format *format)
{
    *format = (ferry_fortran_format){0};
    const char *at = lines->cursor;
    bool has_field = false, has_gaps = false;
    if (*at != '(')
        return false;
    for (int depth = 0; depth > 0 || at == lines->cursor;) {
        at = ferry_skip_blanks(at);
        int sign = take_sign(&at), number = take_digits(&at, MOST_FORMAT_NUMBER);
        at = ferry_skip_blanks(at);
        char letter = *at++;
        if (number > MOST_FORMAT_NUMBER || !is_one_of(letter, "(),.:*PpXxIiEeDdFfGg"))
            return false;
        depth += (letter == '(') - (letter == ')');
        if (is_one_of(letter, "Pp")) {
            format->scale = sign * number;
        } else if (is_one_of(letter, "Xx")) {
            has_gaps |= has_field || depth > 1;
            format->indent = number;
        } else if (is_one_of(letter, "IiEeDdFfGg") && !has_field) {
            has_field = true;
            format->is_integer = is_one_of(letter, "Ii");
            at += is_one_of(*at, "SsNn");
            at = ferry_skip_blanks(at);
            format->width = take_digits(&at, MOST_FORMAT_NUMBER);
        }
    }
    if (has_gaps)
        format->width = 0;
    if (format->is_integer)
        format->scale = 0;
    lines->cursor = ferry_skip_blanks(at);
    return true;
}

/* The exponent may lack its letter, or have a blank for its plus sign, as in 1.5+02 and 1.5E 02.
 * Writing the number out again lets it be rounded only once. */
static bool parse_fortran_real(const char *first, const char *end, int scale, double *value)
{
    char text[LONGEST_FIELD + sizeof "e-9999999"] = "";
    size_t length = (size_t)(end - first);
    if (length > LONGEST_FIELD)
        return false;
    memcpy(text, first, length);
    size_t sign = is_one_of(*text, "+-"), digits = sign + strspn(text + sign, "0123456789.");
    const char *at = text + digits;
    if (digits == sign)
        return ferry_parse_real(text, text + sizeof text, value) == text + length;
    int exponent = -scale;
    if (digits < length) {
        if (is_one_of(*at, "EeDdQq"))
            at = ferry_skip_blanks(at + 1);
        else if (!memchr(text, '.', digits))
            return false;
        exponent = take_sign(&at);
        at = ferry_skip_blanks(at);
        if (!ferry_is_digit(*at))
            return false;
        exponent *= take_digits(&at, MOST_EXPONENT);
        if (at != text + length)
            return false;
    }
    char *tail = text + digits;
    if (exponent)
        tail = ferry_format_count(stpcpy(tail, exponent < 0 ? "e-" : "e"),
                                  (uint64_t)(exponent < 0 ? -exponent : exponent));
    *tail = '\0';
    return ferry_parse_real(text, text + sizeof text, value) == tail;
}

typedef struct {
    const ferry_fortran_format *format;
    const char *first, *end; /* of the line, without the blanks that end it */
    const char *limit;       /* of the block */
    ferry_list *numbers;     /* with room for all */
} card;

static bool add_number(const card *line, const char *first, const char *end)
{
    double *value = (double *)line->numbers->items + line->numbers->count;
    int scale = line->format->scale;
    bool is_number = (!scale && ferry_parse_real(first, line->limit, value) == end) ||
                     parse_fortran_real(first, end, scale, value);
    line->numbers->count += is_number;
    return is_number;
}

/* A minus after an exponent's digits starts the next number, whatever the width. */
static const char *find_word_end(const char *word)
{
    bool has_exponent = false;
    for (; !ferry_ends_word(*word); word++) {
        if (has_exponent && *word == '-' && ferry_is_digit(word[-1]))
            break;
        has_exponent |= ferry_lower_case(*word) == 'e' || ferry_lower_case(*word) == 'd';
    }
    return word;
}

/* Both of these give NULL, or where the line stops making sense that way. */
static const char *read_words(const card *line)
{
    line->numbers->count = 0;
    for (const char *word = line->first, *end; word < line->end; word = end) {
        word = ferry_skip_blanks(word);
        end = find_word_end(word);
        if (!add_number(line, word, end))
            return word;
    }
    return NULL;
}

static const char *read_columns(const card *line)
{
    int indent = line->format->indent, width = line->format->width;
    line->numbers->count = 0;
    if (width == 0 || ferry_skip_blanks(line->first) - line->first < indent)
        return line->first;
    for (const char *field = line->first + indent; field < line->end;) {
        const char *next = line->end - field > width ? field + width : line->end;
        const char *first = ferry_skip_blanks(field), *end = next;
        while (end > first && ferry_is_blank(end[-1]))
            end--;
        /* Any digits are an integer, so only their place shows that the columns are meant. */
        bool is_misplaced =
            line->format->is_integer && (end - field != width || memchr(field, '.', (size_t)width));
        if (first >= end || is_misplaced || !add_number(line, first, end))
            return first;
        field = next;
    }
    return NULL;
}

static card current_card(const ferry_text *text)
{
    card line = {
        .first = text->lines.cursor, .end = text->lines.next - 1, .limit = text->lines.end};
    while (line.first > text->buffer.bytes && ferry_is_blank(line.first[-1]))
        line.first--;
    while (ferry_is_blank(line.end[-1]))
        line.end--;
    return line;
}

ferry_status ferry_read_card(ferry_text *text, const ferry_fortran_format *format,
                             ferry_list *numbers)
{
    numbers->count = 0;
    FERRY_TRY(ferry_text_next_line(text));
    if (text->ended)
        return FERRY_OK;
    card line = current_card(text);
    line.format = format;
    line.numbers = numbers;
    if (ferry_list_reserve(numbers, line.end - line.first, INT64_MAX) != FERRY_OK)
        return ferry_lines_fail(&text->lines, FERRY_ERROR_MEMORY, "%s", ferry_error());
    /* Integers that touch would pass for one word. Reals never do. */
    const char *fault = format->is_integer ? read_columns(&line) : read_words(&line);
    const char *other_fault = NULL;
    if (fault)
        other_fault = format->is_integer ? read_words(&line) : read_columns(&line);
    if (!other_fault) {
        text->values += numbers->count;
        return FERRY_OK;
    }
    text->lines.cursor = fault > other_fault ? fault : other_fault;
    return ferry_lines_expected(&text->lines, "a number");
}

#include "terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

enum { LINE_WIDTH = 100 };

static bool progress_wanted, hides_warnings, progress_showing, defers_output_errors;
static int output_error;

void start_terminal(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    progress_wanted = isatty(STDERR_FILENO);
}

int read_character(const char *text, uint32_t *code, bool *is_printable)
{
    mbstate_t state = {0};
    wchar_t character;
    size_t available = strnlen(text, MB_CUR_MAX);
    size_t bytes = mbrtowc(&character, text, available, &state);
    bool is_valid = bytes <= available && (uint32_t)character <= 0x10ffff;
    *code = is_valid ? (uint32_t)character : (unsigned char)*text;
    *is_printable = is_valid && iswprint((wint_t)character);
    return is_valid ? (int)bytes : 1;
}

/* The bytes of the character at `text`, or 0 if it is malformed or not printable. */
static size_t printable_bytes(const char *text, wchar_t *character)
{
    uint32_t code;
    bool is_printable;
    int bytes = read_character(text, &code, &is_printable);
    *character = (wchar_t)code;
    return is_printable ? (size_t)bytes : 0;
}

void make_printable(char *text, bool keep_line_breaks)
{
    while (*text) {
        wchar_t character;
        size_t bytes = printable_bytes(text, &character);
        if (!bytes && !(keep_line_breaks && *text == '\n'))
            *text = '?';
        text += bytes ? bytes : 1;
    }
}

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        wchar_t character;
        size_t bytes = printable_bytes(text, &character);
        width += bytes ? wcwidth(character) : 1;
        text += bytes ? bytes : 1;
    }
    return width;
}

void print_printable(const char *text)
{
    while (*text) {
        wchar_t character;
        size_t bytes = printable_bytes(text, &character);
        printf("%.*s", bytes ? (int)bytes : 1, bytes ? text : "?");
        text += bytes ? bytes : 1;
    }
}

void print_cell(const char *text, int width)
{
    short_text cell = format_text("%s", text);
    make_printable(cell.text, false);
    int padding = width - text_width(cell.text);
    printf("%s%*s", cell.text, padding > 0 ? padding : 0, "");
}

void print_wrapped(const char *words, int indent)
{
    for (int column = indent; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        short_text word = format_text("%.*s", (int)length, words);
        if (column > indent && column + 1 + text_width(word.text) > LINE_WIDTH)
            column = printf("\n%*s", indent + 2, "") - 1;
        else if (column > indent)
            column += printf(" ");
        print_cell(word.text, 0);
        column += text_width(word.text);
        words += length;
    }
    putchar('\n');
}

__attribute__((format(printf, 2, 0))) static void print_message(const char *prefix,
                                                                const char *format, va_list values)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, values);
    make_printable(message, true);
    clear_progress();
    fprintf(stderr, "ferry: %s%s\n", prefix, message);
}

void print_error_message(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message("", format, values);
    va_end(values);
}

void hide_warnings_and_progress(void)
{
    hides_warnings = true;
    progress_wanted = false;
}

void print_warning(const char *format, ...)
{
    if (hides_warnings)
        return;
    va_list values;
    va_start(values, format);
    print_message("warning: ", format, values);
    va_end(values);
}

void show_progress(const char *format, ...)
{
    if (!progress_wanted)
        return;
    char line[72]; /* a line that wrapped could not be erased */
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    make_printable(line, false);
    fprintf(stderr, "\r\033[K%s ...", line);
    progress_showing = true;
}

void clear_progress(void)
{
    if (progress_showing)
        fputs("\r\033[K", stderr);
    progress_showing = false;
}

ferry_status flush_output(void)
{
    if ((fflush(stdout) || ferror(stdout)) && !output_error)
        output_error = errno ? errno : EIO;
    return defers_output_errors ? FERRY_OK : deferred_output_error();
}

void defer_output_errors(void)
{
    defers_output_errors = true;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

ferry_status deferred_output_error(void)
{
    if (!output_error)
        return FERRY_OK;
    return ferry_fail(FERRY_ERROR_FILE, "cannot write to standard output: %s",
                      strerror(output_error));
}

short_text format_text(const char *format, ...)
{
    short_text result;
    va_list values;
    va_start(values, format);
    vsnprintf(result.text, sizeof result.text, format, values);
    va_end(values);
    return result;
}

short_text format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    return format_text("%.*f %s", unit && bytes < 100 ? 1 : 0, bytes, units[unit]);
}

short_text format_count(int64_t count)
{
    if (count < 1000)
        return format_text("%" PRId64, count);
    short_text thousands = format_count(count / 1000);
    return format_text("%s,%03d", thousands.text, (int)(count % 1000));
}

short_text format_flop_rate(double per_second)
{
    return format_text(per_second < 1e11 ? "%.3g GFLOP/s" : "%.0f GFLOP/s", per_second / 1e9);
}

short_text format_seconds(double seconds)
{
    if (seconds < 1e-3)
        return format_text("%.2f us", seconds * 1e6);
    return seconds < 1 ? format_text("%.2f ms", seconds * 1e3) : format_text("%.2f s ", seconds);
}

short_text format_seconds_in_prose(double seconds)
{
    short_text time = format_seconds(seconds);
    char *last = time.text + strlen(time.text) - 1;
    if (*last == ' ')
        *last = 0;
    return time;
}

bool has_ending(const char *path, const char *ending)
{
    size_t length = strlen(path), ending_length = strlen(ending);
    return length > ending_length && !strcasecmp(path + length - ending_length, ending);
}

short_text file_stem(const char *path, const char *const *endings)
{
    const char *slash = strrchr(path, '/');
    short_text stem = format_text("%s", slash ? slash + 1 : path);
    for (; *endings; endings++)
        if (has_ending(stem.text, *endings))
            stem.text[strlen(stem.text) - strlen(*endings)] = 0;
    return stem;
}

#include "terminal.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

enum { LINE_WIDTH = 100, SMALL_SCREEN_LINES = 24, SMALL_SCREEN_COLUMNS = 80 };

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
    int padding = width - text_width(text);
    print_printable(text);
    printf("%*s", padding > 0 ? padding : 0, "");
}

static struct winsize screen_size(void)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
        return (struct winsize){SMALL_SCREEN_LINES, LINE_WIDTH, 0, 0};
    return size.ws_row && size.ws_col
               ? size
               : (struct winsize){SMALL_SCREEN_LINES, SMALL_SCREEN_COLUMNS, 0, 0};
}

int screen_lines(void)
{
    return screen_size().ws_row;
}

static int wrap(const char *words, int indent, bool prints)
{
    int lines = 1, width = screen_size().ws_col < LINE_WIDTH ? screen_size().ws_col : LINE_WIDTH;
    for (int column = indent; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        short_text word = format_text("%.*s", (int)length, words);
        bool breaks = column > indent && column + 1 + text_width(word.text) > width;
        int blanks = breaks ? indent + 2 : column > indent;
        lines += breaks;
        column = (breaks ? 0 : column) + blanks + text_width(word.text);
        words += length;
        if (prints) {
            printf("%s%*s", breaks ? "\n" : "", blanks, "");
            print_printable(word.text);
        }
    }
    return lines;
}

void print_wrapped(const char *words, int indent)
{
    wrap(words, indent, true);
    putchar('\n');
}

int wrapped_lines(const char *words, int indent)
{
    return wrap(words, indent, false);
}

__attribute__((format(printf, 2, 0))) static void print_message(const char *prefix,
                                                                const char *format, va_list values)
{
    char message[MESSAGE_BYTES];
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

void print_notice(const char *format, ...)
{
    if (hides_warnings)
        return;
    va_list values;
    va_start(values, format);
    print_message("", format, values);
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

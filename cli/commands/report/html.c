#include "html.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* These would turn the text that follows them around. */
static bool is_direction_mark(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static void write_escaped(FILE *file, const char *text)
{
    while (*text) {
        uint32_t code = (unsigned char)*text;
        bool is_printable = code >= ' ' && code <= '~';
        int bytes = is_printable ? 1 : read_character(text, &code, &is_printable);
        if (!is_printable || is_direction_mark(code))
            putc(code == '\n' ? ' ' : '?', file);
        else if (bytes > 1)
            fwrite(text, 1, (size_t)bytes, file);
        else if (strchr("<>&\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            putc(*text, file);
        text += bytes;
    }
}

void html(FILE *file, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%'));) {
        fwrite(format, 1, (size_t)(mark - format), file);
        const char *kind = strpbrk(mark + 1, "sdufg%");
        if (*kind == 's')
            write_escaped(file, va_arg(values, const char *));
        else if (*kind == 'd')
            fprintf(file, "%d", va_arg(values, int));
        else if (*kind == 'u')
            fprintf(file, "%zu", va_arg(values, size_t));
        else if (*kind == '%')
            putc('%', file);
        else
            fprintf(file, *kind == 'f' ? "%.1f" : "%g", va_arg(values, double));
        format = kind + 1;
    }
    fputs(format, file);
    va_end(values);
}

short_text show_number(double number)
{
    if (number < 1e-4 || number >= 1e9)
        return format_text("%.3g", number);
    return number >= 99.95 ? format_count(llround(number)) : format_text("%#.3g", number);
}

static short_text with_unit(double number, const char *unit)
{
    if (number <= 0)
        return (short_text){""};
    short_text digits = show_number(number);
    return format_text("%s%s", digits.text, unit);
}

short_text show_bandwidth(double per_second)
{
    return with_unit(per_second / 1e9, " GB/s");
}

short_text show_flop_rate(double per_second)
{
    return per_second < 1e12 ? with_unit(per_second / 1e9, " GFLOP/s")
                             : with_unit(per_second / 1e12, " TFLOP/s");
}

short_text show_giga(double per_second)
{
    return with_unit(per_second / 1e9, "");
}

short_text show_time(double seconds)
{
    if (seconds < 1e-3)
        return seconds < 1e-6 ? with_unit(seconds * 1e9, " ns") : with_unit(seconds * 1e6, " µs");
    return seconds < 1 ? with_unit(seconds * 1e3, " ms") : with_unit(seconds, " s");
}

short_text show_size(double bytes)
{
    short_text size = bytes > 0 ? format_bytes(bytes) : (short_text){""};
    char *zero = strstr(size.text, ".0 ");
    if (zero)
        memmove(zero, zero + 2, strlen(zero + 2) + 1);
    return size;
}

short_text show_share(double fraction)
{
    if (fraction <= 0 || fraction > 10)
        return with_unit(100 * fraction, "%");
    return format_text(fraction < 0.0995 ? "%.1f%%" : "%.0f%%", 100 * fraction);
}

short_text show_count(double count)
{
    return count > 0 && count < 1e15 ? format_count(llround(count)) : with_unit(count, "");
}

short_text show_counted(size_t count, const char *noun)
{
    short_text digits = format_count((int64_t)count);
    return format_text("%s %s%s", digits.text, noun, count == 1 ? "" : "s");
}

void start_table(FILE *file, const char *caption)
{
    html(file,
         "<div class=\"table\" role=\"region\" tabindex=\"0\" aria-label=\"%s\">"
         "<table><caption>%s</caption>\n<thead><tr>",
         caption, caption);
}

void text_column(FILE *file, const char *title)
{
    html(file, "<th scope=\"col\">%s</th>", title);
}

void number_column(FILE *file, const char *title)
{
    html(file, "<th scope=\"col\" class=\"n\">%s</th>", title);
}

void start_rows(FILE *file)
{
    html(file, "</tr></thead><tbody>");
}

void start_row(FILE *file)
{
    html(file, "\n<tr>");
}

void text_cell(FILE *file, const char *text)
{
    html(file, "<td>%s</td>", text);
}

void number_cell(FILE *file, double number, number_style *show)
{
    if (number > 0)
        html(file, "<td data-n=\"%g\">%s</td>", number, show(number).text);
    else
        html(file, "<td></td>");
}

void end_table(FILE *file)
{
    html(file, "\n</tbody></table></div>\n");
}

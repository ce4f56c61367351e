#include "source.h"

#include "matrix/formats/matrix_file.h"
#include "matrix/generators/generate.h"

#include <string.h>

static void show_loading(const char *source)
{
    if (!strcmp(source, "-"))
        clear_progress();
    else
        show_progress("%s %s", ferry_is_generator(source) ? "generating" : "reading", source);
}

ferry_status load_matrix(const char *source, const char *format, ferry_matrix_limit limit,
                         ferry_matrix *matrix, double **x)
{
    show_loading(source);
    return ferry_read_matrix(source, format, limit, matrix, x);
}

ferry_status load_matrix_part(const char *source, const char *format, ferry_matrix_limit limit,
                              ferry_matrix_part *part, double **x)
{
    show_loading(source);
    return ferry_load_matrix_part(source, format, limit, part, x);
}

short_text matrix_name(const char *source)
{
    return file_stem(!strcmp(source, "-") ? "stdin" : source, ferry_matrix_endings);
}

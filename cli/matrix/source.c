#include "source.h"

#include "io/matrix_file.h"
#include "matrix/generate.h"

#include <string.h>

ferry_status load_matrix(const char *source, const char *format, ferry_matrix_limit limit,
                         ferry_matrix *matrix, double **x)
{
    if (ferry_is_generator(source)) {
        if (x)
            *x = NULL;
        show_progress("generating %s", source);
        return ferry_matrix_generate(source, limit, matrix);
    }
    if (!strcmp(source, "-"))
        clear_progress();
    else
        show_progress("reading %s", source);
    return ferry_read_matrix(source, format, limit, matrix, x);
}

short_text matrix_name(const char *source)
{
    return file_stem(!strcmp(source, "-") ? "stdin" : source, ferry_matrix_endings);
}

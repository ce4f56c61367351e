#include "output.h"

#include <locale.h>

typedef struct {
    ferry_file_writer *writer;
    const void *content;
} request;

/* The command's own locale differs from "C" only in knowing UTF-8. */
static void write_in_own_locale(FILE *file, const void *content)
{
    const request *wanted = content;
    locale_t previous = uselocale(LC_GLOBAL_LOCALE);
    wanted->writer(file, wanted->content);
    uselocale(previous);
}

ferry_status saved_write_output(const char *path, ferry_file_writer *writer, const void *content)
{
    return ferry_write_file(path, write_in_own_locale, &(request){writer, content});
}

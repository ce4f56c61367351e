#include "output.h"

#include <locale.h>
#include <sys/stat.h>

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

ferry_status saved_write_output(const saved_files *files, const char *path,
                                ferry_file_writer *writer, const void *content)
{
    struct stat output, input;
    bool exists = stat(path, &output) == 0 && S_ISREG(output.st_mode);
    for (size_t k = 0; exists && k < files->count; k++)
        if (stat(files->documents[k].path, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return ferry_fail(FERRY_ERROR_ARGUMENT, "--output %s would replace the results in %s",
                              path, files->documents[k].path);
    return ferry_write_file(path, write_in_own_locale, &(request){writer, content});
}

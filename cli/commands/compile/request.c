#include "request.h"

#include "source_text.h"
#include "terminal/terminal.h"

void report_failed_file(const compile_request *asked, const kernel_file *file, ferry_status status,
                        int *exit_status)
{
    char message[MESSAGE_BYTES];
    snprintf(message, sizeof message, "%s", ferry_error());
    if (status != FERRY_ERROR_COMPILE || !file->source_path ||
        !explain_slips_in(file->source_path, asked->options))
        print_error_message("%s: %s", file->name, message);
    *exit_status = status == FERRY_ERROR_COMPILE ? EXIT_USAGE : exit_status_of(status);
}

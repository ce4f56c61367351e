/* The whole page. */
#ifndef CLI_COMMANDS_REPORT_PAGE_H
#define CLI_COMMANDS_REPORT_PAGE_H

#include <stdio.h>

/* A ferry_file_writer, whose content is a collection. */
void write_page(FILE *file, const void *content);

#endif

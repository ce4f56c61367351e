/* Finds a file's preprocessor directives. Nothing is evaluated. */
#ifndef FERRY_CC_DIRECTIVES_H
#define FERRY_CC_DIRECTIVES_H

#include "text.h"

typedef struct {
    size_t begin, end; /* whole lines of the file */
    int next_line;
    char *keyword;
    char *argument; /* without comments or surrounding blanks */
} directive;

typedef struct {
    text content;
    char *code; /* the same, with blanks for comments and line splices */
    directive *directives;
    size_t count;
    char *guard; /* its name, if the first and last directives are an include guard */
    bool has_pragma_once;
} scanned_file;

scanned_file scan_file(const char *path);
void free_scanned_file(scanned_file *file);

bool opens_conditional(const directive *line);
bool is_pragma_once(const directive *line);

#endif

/* What every JSON document of the command shares. A call returns NULL if memory runs out. */
#ifndef CLI_RESULTS_JSON_H
#define CLI_RESULTS_JSON_H

#include "terminal/terminal.h"

#include <ferry/device.h>

#include <jansson.h>

enum { JSON_FORMAT = 1 };

/* Makes the command end with a message when Jansson lacks memory. It would drop members or text
 * without a word, and its parser would crash. */
void start_json(void);

/* A string from any bytes: a file's name need not be UTF-8. */
json_t *describe_text(const char *text);

/* Jansson takes NULL for any list or element, so one lost allocation loses the whole. */
void append_or_lose(json_t **list, json_t *element);

json_t *describe_device(const ferry_device *device);

/* As it is printed, for the caller to free. */
char *json_text(const json_t *document);

/* Prints and releases the document. */
ferry_status print_json(json_t *document);

#endif

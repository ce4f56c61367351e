/* A compiler names a loop by its line, and all the loops that a macro expands to have the same one.
 * So the file is preprocessed, and each `for` of interest gets a line number of its own. */
#ifndef FERRY_CC_LOOP_MARKS_H
#define FERRY_CC_LOOP_MARKS_H

#include "forms.h"
#include "host_view.h"

/* A loop as the user wrote it. */
typedef struct {
    const token *name; /* a Ferry loop's, or `for`, `while` or `do` */
    const form *form;  /* NULL for a plain loop */
    const token *end;  /* of its body */
} user_loop;

typedef struct {
    text code; /* for the compiler, in a file that it calls MARKED_FILE */
    user_loop *loops;
    size_t loop_count;
    /* By line of `code`: the loop whose body this `for` runs, or -1. A Ferry loop has several, and
     * the later lie further in. Those that clear or fold accumulators are no user's. */
    long *loop_at_line;
    size_t line_count;
} marked_file;

#define MARKED_FILE "ferry-loops"

/* What <ferry/kernel.h> includes at its end if FERRY_LOOP_MARKS_ names it. It defines Ferry's
 * macros again, so that their expansions show where each loop begins and ends. */
text marking_header(const host_view *host);

/* `tokens` are those of the file, preprocessed with that header. */
marked_file mark_loops(const token_list *tokens);
void free_marked_file(marked_file *marked);

#endif

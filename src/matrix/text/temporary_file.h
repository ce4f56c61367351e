/* Keeps a signal that ends the process from leaving an unfinished file behind. */
#ifndef FERRY_MATRIX_TEXT_TEMPORARY_FILE_H
#define FERRY_MATRIX_TEXT_TEMPORARY_FILE_H

/* From now on such a signal first removes the file that `name` then names, if any, and a quota on
 * file sizes fails the write. Signals that the program handles or ignores are left alone. There
 * is one draft at a time. */
void ferry_guard_draft(const char *name);

void ferry_end_draft_guard(void);

#endif

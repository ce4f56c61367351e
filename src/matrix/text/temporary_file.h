/* Keeps a signal that ends the process from leaving an unfinished file behind. */
#ifndef FERRY_MATRIX_TEXT_TEMPORARY_FILE_H
#define FERRY_MATRIX_TEXT_TEMPORARY_FILE_H

/* From now on such a signal first removes the file that `name` then names, if any, and a quota on
 * file sizes fails the write. Signals that the program handles or ignores are left alone. Of files
 * that several threads write at once, only the first is guarded. */
void ferry_guard_temporary_file(const char *name);

void ferry_unguard_temporary_file(const char *name);

#endif

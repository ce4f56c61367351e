/* Options that come in a file, named as @FILE. */
#ifndef FERRY_CC_RESPONSE_FILES_H
#define FERRY_CC_RESPONSE_FILES_H

#include "text.h"

/* The words, with each file's in place of its name. Like a compiler, it keeps a word that names no
 * file. */
word_list expand_response_files(char *const *words);

#endif

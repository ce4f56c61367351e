/* The file that tells make or Ninja when to rebuild an object. */
#ifndef FERRY_CC_DEPENDENCIES_H
#define FERRY_CC_DEPENDENCIES_H

#include "command.h"

/* Has a pass list what it reads beside its `object`, if the command asks for dependencies. */
void add_dependency_options(word_list *words, const command *compile, const char *object);

/* Moves that list into `prerequisites`, as make spells them. */
void take_dependencies(const char *object, word_list *prerequisites);

/* Writes one rule, with the files of the GPU's text added. */
void write_dependencies(const command *compile, word_list *prerequisites, const word_list *copied);

#endif

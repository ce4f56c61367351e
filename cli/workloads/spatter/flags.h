/* The command line of `ferry spatter`, apart from the values of a config. */
#ifndef CLI_SPATTER_FLAGS_H
#define CLI_SPATTER_FLAGS_H

#include "output.h"
#include "terminal/options.h"

/* Spatter 2.1's own flags come first, and keep their abbreviations. */
enum { SPATTER_ORIGINAL_FLAGS = 27 };
extern const flag spatter_flags[];

ferry_status spatter_read_mode(const arguments *given, spatter_mode *mode);
ferry_status spatter_read_output(const arguments *given, spatter_output *output);

#endif

/* The bytes of a file or of standard input, decompressed. Messages give the cause alone: the
 * caller knows the place. */
#ifndef FERRY_MATRIX_TEXT_INPUT_H
#define FERRY_MATRIX_TEXT_INPUT_H

#include <ferry/file.h>

/* As ferry_input_open, for data whose first bytes could pass for a compressor's mark: it comes as
 * it is. */
ferry_status ferry_input_open_plain(const char *path, ferry_input **input);

/* Whether the bytes are those of a member of a tar archive. */
bool ferry_input_is_archive(const ferry_input *input);

/* What messages call `path`. */
const char *ferry_input_name(const char *path);

/* False for standard input, a pipe or a device. */
bool ferry_input_is_rereadable(const char *path);

#endif

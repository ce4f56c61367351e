/* The bytes of a file or of standard input, decompressed. Messages give the cause alone: the
 * caller knows the place. */
#ifndef FERRY_IO_INPUT_H
#define FERRY_IO_INPUT_H

#include <ferry/status.h>

typedef struct ferry_input ferry_input;

/* Opens `path`, or standard input for "-". Of a tar archive, the member NAME/NAME.mtx is read. */
ferry_status ferry_input_open(const char *path, ferry_input **input);

/* The same, for data whose first bytes could pass for a compressor's mark: it comes as it is. */
ferry_status ferry_input_open_plain(const char *path, ferry_input **input);

/* Whether the bytes are those of a member of a tar archive. */
bool ferry_input_is_archive(const ferry_input *input);

/* What messages call `path`. */
const char *ferry_input_name(const char *path);

/* False for standard input, a pipe or a device. */
bool ferry_input_is_rereadable(const char *path);

/* Reads at most `capacity` bytes. Once none are left, checksums have been verified. */
ferry_status ferry_input_read(ferry_input *input, char *buffer, size_t capacity, size_t *bytes);

/* NULL is ignored. */
void ferry_input_close(ferry_input *input);

#endif

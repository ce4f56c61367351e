/* The messages of a driver's compiler. */
#ifndef FERRY_BACKENDS_OPENCL_LOG_H
#define FERRY_BACKENDS_OPENCL_LOG_H

/* Some drivers ignore #line, and count lines in the whole of `source`. This gives a copy of the log
 * with files and lines in their place, for the caller to free, or NULL. */
char *ferry_opencl_restore_places(const char *log, const char *source);

#endif

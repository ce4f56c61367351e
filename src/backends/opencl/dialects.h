/* Where drivers' compilers depart from C. A function that returns a text gives a changed copy, for
 * the caller to free, or NULL. */
#ifndef FERRY_BACKENDS_OPENCL_DIALECTS_H
#define FERRY_BACKENDS_OPENCL_DIALECTS_H

/* Some ignore #line, and count the lines of the whole `source`. This puts files and their lines
 * back into the log. */
char *ferry_opencl_restore_places(const char *log, const char *source);

/* OpenCL 1.2 forbids `#define F(...)`, and NVIDIA holds to that, but takes GNU's named form. With
 * __VA_ARGS__ for the name, the macros' bodies stay as they are. */
char *ferry_opencl_name_variadics(const char *source);

/* Turns `long long` into `long`: in types, in the suffixes of numbers and in printf's formats. */
void ferry_opencl_narrow_long_long(char *text);

/* #if computes with 128 bits too. This puts its 64-bit value in place of ~0UL and its like. */
char *ferry_opencl_work_out_complements(char *text);

#endif

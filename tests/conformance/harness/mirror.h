/* Host arrays with twins on the device. A test launches a kernel on the twins, does the same work
 * on the host arrays with a plain loop, and compares every byte. Both sides start as poison and
 * have guards at both ends, so that a missing store shows as clearly as a stray one.
 * All arrays here are freed after each test and each team size. */
#ifndef CONFORMANCE_MIRROR_H
#define CONFORMANCE_MIRROR_H

#include <ferry/base.h>

/* An array for the test to fill. Its twin is copied from it by the first twin() call. */
#define new_input(T, count) ((T *)new_mirror(#T, count, sizeof(T), false))

/* An array whose twin is poison whatever the host writes. */
#define new_output(T, count) ((T *)new_mirror(#T, count, sizeof(T), true))

/* The device's address for the host's `pointer`, which may point anywhere into its array. */
#define twin(pointer) ((__typeof__(&*(pointer)))twin_address(pointer))

/* Compares all arrays that have a twin, inputs included. */
#define assert_twins_agree() check_twins(__FILE__, __LINE__)

/* Copies the twin over the host's array, for results that need not be exact. Checks the guards. */
#define fetch(array) fetch_twin(array, __FILE__, __LINE__)

/* Inputs from `lowest` to `highest`. Being whole, they add up exactly in any order. */
int32_t *random_int32s(ferry_index count, int32_t lowest, int32_t highest);
int64_t *random_int64s(ferry_index count, int64_t lowest, int64_t highest);
double *random_whole_doubles(ferry_index count, int64_t lowest, int64_t highest);

/* An input of random bits. */
#define random_array(T, count) ((T *)randomised(new_input(T, count)))

/* Device memory with no host side and no guards: the allocation ends where the array does. */
#define new_bare(T, count) ((T *)new_bare_array(count, sizeof(T)))

void *new_mirror(const char *type, ferry_index count, size_t element_bytes, bool copy_now);
void *new_bare_array(ferry_index count, size_t element_bytes);
void *randomised(void *array);
void *twin_address(const void *pointer);
void check_twins(const char *file, int line);
void fetch_twin(void *array, const char *file, int line);
void release_arrays(void);

#endif

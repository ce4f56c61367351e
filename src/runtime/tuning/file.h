/* The tuning file, whose format is in docs/tuning.md. */
#ifndef FERRY_RUNTIME_TUNING_FILE_H
#define FERRY_RUNTIME_TUNING_FILE_H

#include <ferry/status.h>

typedef struct {
    const char *device, *kernel, *tunable;
    ferry_index size_class;
} tuning_key;

typedef struct {
    tuning_key key;
    bool is_set; /* or else nothing beat the default */
    int value;
} tuning_record;

/* The nearest power of two, up to 2^62. */
ferry_index ferry_size_class(ferry_index size);

bool ferry_same_tuning_key(const tuning_key *a, const tuning_key *b);

/* Whether a name would be read back as it is. */
bool ferry_is_storable_name(const char *name);

/* Hands over every record in order, or none if the file is damaged. A missing file is empty. */
typedef ferry_status tuning_visitor(const tuning_record *record);
ferry_status ferry_read_tuning_file(const char *path, tuning_visitor *visit);

/* Adds or replaces these records, and keeps all other lines. A damaged file stays as it is. */
ferry_status ferry_update_tuning_file(const char *path, const tuning_record *records, int count);

#endif

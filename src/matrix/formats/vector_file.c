/* The calls for vector files, and writing them. */
#include "matrix/formats/vector_reader.h"

#include <ferry/device.h>
#include <ferry/file.h>
#include <ferry/type.h>

#include <inttypes.h>
#include <stdlib.h>

static ferry_status check_arguments(const char *path, const ferry_vector *vector)
{
    if (!path || !vector)
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the path or the vector is NULL");
    if (!ferry_type_name(vector->type))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "%d is not a ferry_type", (int)vector->type);
    return FERRY_OK;
}

ferry_status ferry_vector_read(const char *path, size_t memory_limit, ferry_vector *vector)
{
    FERRY_TRY(check_arguments(path, vector));
    vector->values = NULL;
    ferry_text text;
    ferry_status status = ferry_text_open(path, &text);
    if (status == FERRY_OK)
        status = ferry_read_vector_text(
            &text, memory_limit ? memory_limit : ferry_host_memory_bytes(1), vector);
    ferry_text_close(&text);
    if (status != FERRY_OK) {
        free(vector->values);
        vector->values = NULL;
    }
    return status;
}

static void write_value(FILE *file, const ferry_vector *vector, ferry_index i)
{
    switch (vector->type) {
    case FERRY_I32:
        fprintf(file, "%" PRId32 "\n", ((const int32_t *)vector->values)[i]);
        break;
    case FERRY_U32:
        fprintf(file, "%" PRIu32 "\n", ((const uint32_t *)vector->values)[i]);
        break;
    case FERRY_I64:
        fprintf(file, "%" PRId64 "\n", ((const int64_t *)vector->values)[i]);
        break;
    case FERRY_U64:
        fprintf(file, "%" PRIu64 "\n", ((const uint64_t *)vector->values)[i]);
        break;
    case FERRY_F32:
        fprintf(file, "%.9g\n", ((const float *)vector->values)[i]);
        break;
    case FERRY_C32: {
        const float *parts = (const float *)vector->values + 2 * i;
        fprintf(file, "%.9g %.9g\n", parts[0], parts[1]);
        break;
    }
    case FERRY_C64: {
        const double *parts = (const double *)vector->values + 2 * i;
        fprintf(file, "%.17g %.17g\n", parts[0], parts[1]);
        break;
    }
    default:
        fprintf(file, "%.17g\n", ((const double *)vector->values)[i]);
    }
}

static void write_values(FILE *file, const void *content)
{
    const ferry_vector *vector = content;
    for (ferry_index i = 0; i < vector->count && !ferror(file); i++)
        write_value(file, vector, i);
}

ferry_status ferry_vector_write(const char *path, const ferry_vector *vector)
{
    FERRY_TRY(check_arguments(path, vector));
    if (vector->count < 0 || (vector->count > 0 && !vector->values))
        return ferry_fail(FERRY_ERROR_ARGUMENT, "the vector has a negative count, or no values");
    return ferry_write_file(path, write_values, vector);
}

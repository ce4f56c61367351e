/* The files that one command reads and writes. Each command claims them all and checks the claims
 * before its work starts, so that no output destroys an input, another output, or a file of another
 * kind than its own. */
#ifndef CLI_HARNESS_FILES_CLAIMS_H
#define CLI_HARNESS_FILES_CLAIMS_H

#include "kind.h"
#include "place.h"

typedef struct {
    const char *path, *role;
    file_place place;
    size_t order;
    bool is_output;
    file_kind kind; /* of an output */
} file_claim;

/* Starts as zeros. The paths and roles must outlast it. */
typedef struct {
    file_claim *items;
    size_t count, capacity;
} file_claims;

/* A path may be "-", or NULL for none. Messages put the role before it, as in "--x" or "the input".
 * A tiled matrix claims its file. */
ferry_status claim_input(file_claims *claims, const char *role, const char *path);
ferry_status claim_output(file_claims *claims, const char *role, const char *path, file_kind kind);

/* Fails, naming the file and the cause, if writing the outputs would lose anything. */
ferry_status check_claims(file_claims *claims);

/* Whether a file that is yet to be made would be one of those claimed. */
ferry_status find_claim(const file_claims *claims, const char *path, bool *is_claimed);

void free_claims(file_claims *claims);

/* Finds a mistyped folder now, and not after the work. */
ferry_status check_writable(const char *path);

/* All of that, for a command with one output. */
ferry_status check_sole_output(const char *role, const char *path, file_kind kind,
                               const char *const *inputs, int input_count);

#endif

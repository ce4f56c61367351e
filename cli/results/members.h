/* Fills structs from JSON objects, by tables of their members. */
#ifndef CLI_RESULTS_MEMBERS_H
#define CLI_RESULTS_MEMBERS_H

#include <ferry/status.h>

#include <jansson.h>

typedef enum { SAVED_UNKNOWN, SAVED_NO, SAVED_YES } saved_answer;

typedef enum {
    SAVED_TEXT,    /* const char *, "" if absent */
    SAVED_SWITCH,  /* bool */
    SAVED_ANSWER,  /* saved_answer */
    SAVED_COUNT,   /* a whole double */
    SAVED_AMOUNT,  /* double */
    SAVED_SECONDS, /* double */
    SAVED_OBJECT,  /* json_t *, borrowed */
    SAVED_LIST     /* the same */
} saved_kind;

/* A table of these ends with one that has no key. */
typedef struct {
    const char *key; /* "outer.inner" reaches into an object */
    saved_kind kind;
    unsigned offset;
    bool is_required;
} saved_member;

/* A member that is null counts as absent. Messages begin with the key, after a dot. */
ferry_status saved_read_members(const json_t *object, const saved_member *members, void *into);

/* Makes a zeroed struct of `bytes` for each element of `list`, which may be NULL, and has `read`
 * fill it. Whatever the result, the caller frees `*items`. Messages begin with `key`, after a dot.
 */
typedef ferry_status saved_item_reader(const json_t *object, void *item);
ferry_status saved_read_list(const json_t *list, const char *key, saved_item_reader *read,
                             size_t bytes, void **items, size_t *count);

/* Whether a number is 0, or within the range that keeps all rates and ratios finite. */
bool saved_is_plausible(double number, saved_kind kind);

#endif

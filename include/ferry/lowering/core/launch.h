/* What the runtime and a running kernel tell each other. Host and device compilers both read
 * this, so every field has a fixed width and no padding. */
#ifndef FERRY_LOWERING_CORE_LAUNCH_H
#define FERRY_LOWERING_CORE_LAUNCH_H

#define FERRY_MAX_RANK 6
#define FERRY_MAX_TEAM_SIZE_ 1024
#define FERRY_MAX_GROUP_WIDTH_ 64
#define FERRY_ROW_LANES_ 32 /* that share counters in FERRY_RANK_LANES */
#define FERRY_MAX_BIN_BITS_ 16
#define FERRY_MAX_DEPTH_ 64 /* iterations of FERRY_FOR for one lane in one tile */
#define FERRY_MIN_REGISTERS_ 24
#define FERRY_MAX_REGISTERS_ 255
#define FERRY_MAX_JOINED_BYTES_ 128 /* of a value that lanes reduce, scan or broadcast */
#define FERRY_SCRATCH_ALIGNMENT_ 16
#define FERRY_PARTIALS_ALIGNMENT_ 128
#define FERRY_COPIES_GAP_                                                  \
    32 /* elements between blocks' arrays, so that no cache line is shared \
        */
#define FERRY_MAX_VIEW_RANK 6

/* Of a parameter. The length of an array of results is the next one. A view starts with its
 * pointer, extents and strides, and one word ends it. */
enum {
    FERRY_VALUE_KIND_,
    FERRY_INPUT_KIND_,
    FERRY_POINTER_KIND_,
    FERRY_VIEW_KIND_,
    FERRY_RESULT_KIND_,
    FERRY_RESULTS_KIND_
};

/* Where lanes are threads, FERRY_FOR cuts its range into tiles, numbered with the last index
 * fastest. Block b owns the `share` tiles that start at b * share. All arrays are by index. */
#define FERRY_LANE_SHIFT_ 20
typedef struct ferry_tiling_ {
    ferry_index count;
    ferry_index share;
    ferry_index along[FERRY_MAX_RANK];
    uint32_t reciprocal[FERRY_MAX_RANK], shift[FERRY_MAX_RANK]; /* of `along` */
    int32_t lanes[FERRY_MAX_RANK];
    /* lane / lanes is lane * lane_reciprocal >> FERRY_LANE_SHIFT_. */
    uint32_t lane_reciprocal[FERRY_MAX_RANK];
    /* A lane's iterations, and how far apart. A run-time compiler gets them as constants. */
    int32_t depth[FERRY_MAX_RANK], step[FERRY_MAX_RANK];
    int32_t lead; /* tiles start so far ahead of the last index's first value */
    /* A reduction has no tiles. Its blocks take turns, a lane's iteration each, if this is their
     * number. With 1 they keep to their shares. */
    int32_t spread;
} ferry_tiling_;

/* A launch is cut into blocks: thread blocks on a GPU, threads on a CPU. Block b owns the `share`
 * iterations of the outer loop that start at b * share. */
typedef struct ferry_work_ {
    ferry_index count;
    ferry_index share;
    ferry_index begin[FERRY_MAX_RANK];
    ferry_index extent[FERRY_MAX_RANK];
    /* n / extent is (high_half(n * reciprocal) + n) >> shift, while count is below 2^31. */
    uint32_t reciprocal[FERRY_MAX_RANK];
    uint32_t shift[FERRY_MAX_RANK];
    uint64_t kernel_id; /* the address of the kernel's description, to name it in a failure */
    /* If not 0, a reduction's blocks draw tickets from this number on, and the last one joins. */
    uint64_t first_ticket;
    int32_t rank;
    int32_t team_size;
    int32_t scratch_bytes;
    /* Each of a reduction's blocks stores a partial result. Without tickets the kernel then runs
     * again, as one block that has no iterations and joins them. */
    int32_t partial_count;
    int32_t partials_to_join;
    int16_t stores_partials;
    int16_t inputs_are_unaliased; /* no other argument can change what a FERRY_IN points to */
    ferry_tiling_ tiling;
} ferry_work_;

/* How machine code names the values that are listed for a parameter. */
#define FERRY_MAX_LISTED_ 8
#define FERRY_LIST_MARK_ "ferry-list "
typedef struct ferry_list_record_ {
    char heading[1024]; /* the mark, the kernel, a blank and the parameter */
    int32_t count;
    int32_t values[FERRY_MAX_LISTED_];
} ferry_list_record_;

enum {
    FERRY_NOT_FAILED_,
    FERRY_FAILED_RANK_,
    FERRY_FAILED_SCRATCH_,
    FERRY_FAILED_TILE_,
    FERRY_FAILED_GROUP_WIDTH_,
    FERRY_FAILED_SECOND_LOOP_,
    FERRY_FAILED_TO_REDUCE_,
    FERRY_FAILED_INDEX_,  /* `text` names the index */
    FERRY_FAILED_AS_TOLD_ /* `text` says it all */
};

/* Each queue has one. The first lane that fails fills it in. */
typedef struct ferry_failure_ {
    int32_t cause;
    int32_t line;
    uint64_t kernel_id;
    int64_t wanted, given;
    char file[256]; /* empty for the kernel's own */
    char text[512];
} ferry_failure_;

#endif

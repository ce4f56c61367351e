/* What every lowering of a team's matrix tile shares. A tile's shape lives in constants that are
 * named after it. The lowering supplies FERRY_DECLARE_TILE_, FERRY_TILE_MULTIPLY_ and
 * FERRY_TILE_FOR. */
#ifndef FERRY_LOWERING_CORE_TILES_H
#define FERRY_LOWERING_CORE_TILES_H

/* A team of several lanes is a grid of warps of 32. */
#define FERRY_WARPS_ACROSS_(lanes) ((lanes) >= 256 ? 4 : (lanes) >= 64 ? 2 : 1)
#define FERRY_WARPS_DOWN_(lanes) ((lanes) >= 32 ? (lanes) / 32 / FERRY_WARPS_ACROSS_(lanes) : 1)

#define FERRY_TILE(type, name, rows, columns, lanes)                                               \
    _Static_assert((lanes) == 1 || ((lanes) >= 32 && (lanes) <= 512 && !((lanes) & ((lanes)-1))),  \
                   "a tile's team has 1 lane, or a power of two from 32 to 512");                  \
    _Static_assert(                                                                                \
        (rows) > 0 && ((lanes) == 1 || (rows) % (16 * FERRY_WARPS_DOWN_(lanes)) == 0) &&           \
            (columns) > 0 &&                                                                       \
            (columns) % ((lanes) == 1 ? 64 / sizeof(type) : 16 * FERRY_WARPS_ACROSS_(lanes)) == 0, \
        "the tile's rows or columns do not divide among its lanes");                               \
    typedef type name##_type_;                                                                     \
    enum { name##_rows_ = (rows), name##_columns_ = (columns), name##_lanes_ = (lanes) };          \
    if (ferry_team_size() != (lanes)) {                                                            \
        ferry_report_(ferry_context, ferry_frame_.work, FERRY_FAILED_TILE_, __LINE__, lanes,       \
                      ferry_team_size());                                                          \
        FERRY_GIVE_UP_;                                                                            \
    }                                                                                              \
    FERRY_DECLARE_TILE_(name)

/* After b_down may come b_across. */
#define FERRY_TILE_MULTIPLY(name, depth, a, a_down, a_across, b, ...)                      \
    FERRY_TILE_MULTIPLY_(name, depth, a, a_down, a_across, b, (FERRY_FIRST_(__VA_ARGS__)), \
                         (FERRY_SECOND_(__VA_ARGS__, 1)))

#endif

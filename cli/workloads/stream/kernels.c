#include "kernels.h"

#include "workloads/random.h"

enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(double) };
typedef FERRY_VECTOR(double, WIDTH) doubles;

/* A tile is `vectors` whole vectors from `first`, then single doubles from `tail` to `end`.
 * Only the last tile has any of those. */
typedef struct {
    ferry_index first, vectors, tail, end;
} tile;

FERRY_FUNCTION tile tile_of(ferry_index team, ferry_index n)
{
    tile mine;
    mine.first = team * STREAM_TILE;
    mine.end = n - mine.first < STREAM_TILE ? n : mine.first + STREAM_TILE;
    mine.vectors = (mine.end - mine.first) / WIDTH;
    mine.tail = mine.first + mine.vectors * WIDTH;
    return mine;
}

/* Tiled like the rest, so that each page is first touched by the thread that will use it. */
FERRY_KERNEL(stream_random_tiles, (ferry_index, n), (FERRY_OUT(double), a), (uint64_t, seed))
{
    FERRY_TEAMS(team) {
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(i, mine.first, mine.end)
            a[i] = random_real_at(seed, i);
    }
}

FERRY_KERNEL(stream_fill_tiles, (ferry_index, n), (FERRY_OUT(double), a), (double, s))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(doubles, a + i, FERRY_SPLAT(doubles, s));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = s;
    }
}

FERRY_KERNEL(stream_copy_tiles, (ferry_index, n), (FERRY_OUT(double), a), (FERRY_IN(double), b))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(doubles, a + i, FERRY_LOAD(doubles, b + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = b[i];
    }
}

FERRY_KERNEL(stream_scale_tiles, (ferry_index, n), (FERRY_OUT(double), a), (FERRY_IN(double), b),
             (double, s))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(doubles, a + i, s * FERRY_LOAD(doubles, b + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = s * b[i];
    }
}

FERRY_KERNEL(stream_add_tiles, (ferry_index, n), (FERRY_OUT(double), a), (FERRY_IN(double), b),
             (FERRY_IN(double), c))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(doubles, a + i,
                                  FERRY_LOAD(doubles, b + i) + FERRY_LOAD(doubles, c + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = b[i] + c[i];
    }
}

FERRY_KERNEL(stream_triad_tiles, (ferry_index, n), (FERRY_OUT(double), a), (FERRY_IN(double), b),
             (FERRY_IN(double), c), (double, s))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(doubles, a + i,
                                  FERRY_LOAD(doubles, b + i) + s * FERRY_LOAD(doubles, c + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = b[i] + s * c[i];
    }
}

FERRY_KERNEL(stream_dot_range, (FERRY_IN(double), a), (FERRY_IN(double), b),
             (FERRY_RESULT(double), total))
{
    FERRY_REDUCE(i, FERRY_SUM(double, total))
        total += a[i] * b[i];
}

FERRY_KERNEL(stream_sum_range, (FERRY_IN(double), a), (FERRY_RESULT(double), total))
{
    FERRY_REDUCE(i, FERRY_SUM(double, total))
        total += a[i];
}

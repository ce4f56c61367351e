/* Included once for each type T, whose names TYPED() makes. */
#include "kernels.h"

#include "harness/random.h"

enum { WIDTH = FERRY_VECTOR_BYTES / sizeof(T), TILE = 4096 / sizeof(T) };
typedef FERRY_VECTOR(T, WIDTH) vector;

/* A tile is `vectors` whole vectors from `first`, then single numbers from `tail` to `end`.
 * Only the last tile has any of those. */
typedef struct {
    ferry_index first, vectors, tail, end;
} tile;

FERRY_FUNCTION tile tile_of(ferry_index team, ferry_index n)
{
    tile mine;
    mine.first = team * TILE;
    mine.end = n - mine.first < TILE ? n : mine.first + TILE;
    mine.vectors = (mine.end - mine.first) / WIDTH;
    mine.tail = mine.first + mine.vectors * WIDTH;
    return mine;
}

/* Tiled like the rest, so that each page is first touched by the thread that will use it. */
FERRY_KERNEL(TYPED(stream_random_tiles), (ferry_index, n), (FERRY_OUT(T), a), (uint64_t, seed))
{
    FERRY_TEAMS(team) {
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(i, mine.first, mine.end)
            a[i] = (T)random_real_at(seed, i);
    }
}

FERRY_KERNEL(TYPED(stream_fill_tiles), (ferry_index, n), (FERRY_OUT(T), a), (T, s))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(vector, a + i, FERRY_SPLAT(vector, s));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = s;
    }
}

FERRY_KERNEL(TYPED(stream_copy_tiles), (ferry_index, n), (FERRY_OUT(T), a), (FERRY_IN(T), b))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(vector, a + i, FERRY_LOAD(vector, b + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = b[i];
    }
}

FERRY_KERNEL(TYPED(stream_scale_tiles), (ferry_index, n), (FERRY_OUT(T), a), (FERRY_IN(T), b),
             (T, s))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(vector, a + i, s * FERRY_LOAD(vector, b + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = s * b[i];
    }
}

FERRY_KERNEL(TYPED(stream_add_tiles), (ferry_index, n), (FERRY_OUT(T), a), (FERRY_IN(T), b),
             (FERRY_IN(T), c))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(vector, a + i,
                                  FERRY_LOAD(vector, b + i) + FERRY_LOAD(vector, c + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = b[i] + c[i];
    }
}

FERRY_KERNEL(TYPED(stream_triad_tiles), (ferry_index, n), (FERRY_OUT(T), a), (FERRY_IN(T), b),
             (FERRY_IN(T), c), (T, s))
{
    FERRY_TEAMS(team) {
        FERRY_NO_BARRIERS;
        tile mine = tile_of(team, n);
        FERRY_TEAM_FOR(v, 0, mine.vectors) {
            ferry_index i = mine.first + v * WIDTH;
            FERRY_STORE_STREAMING(vector, a + i,
                                  FERRY_LOAD(vector, b + i) + s * FERRY_LOAD(vector, c + i));
        }
        FERRY_TEAM_FOR(i, mine.tail, mine.end)
            a[i] = b[i] + s * c[i];
    }
}

FERRY_KERNEL(TYPED(stream_dot_range), (FERRY_IN(T), a), (FERRY_IN(T), b),
             (FERRY_RESULT(double), total))
{
    FERRY_REDUCE(i, FERRY_SUM(double, total))
        total += (double)a[i] * b[i];
}

FERRY_KERNEL(TYPED(stream_sum_range), (FERRY_IN(T), a), (FERRY_RESULT(double), total))
{
    FERRY_REDUCE(i, FERRY_SUM(double, total))
        total += a[i];
}

#if FERRY_HOST_CODE
static ferry_shape tiles(ferry_index n)
{
    return ferry_teams((n + TILE - 1) / TILE, FERRY_AUTO);
}

ferry_status TYPED(stream_random)(ferry_queue *queue, ferry_index n, T *a, uint64_t seed)
{
    return TYPED(stream_random_tiles)(queue, tiles(n), n, a, seed);
}

ferry_status TYPED(stream_fill)(ferry_queue *queue, ferry_index n, T *a, double s)
{
    return TYPED(stream_fill_tiles)(queue, tiles(n), n, a, (T)s);
}

ferry_status TYPED(stream_copy)(ferry_queue *queue, ferry_index n, T *a, const T *b)
{
    return TYPED(stream_copy_tiles)(queue, tiles(n), n, a, b);
}

ferry_status TYPED(stream_scale)(ferry_queue *queue, ferry_index n, T *a, const T *b, double s)
{
    return TYPED(stream_scale_tiles)(queue, tiles(n), n, a, b, (T)s);
}

ferry_status TYPED(stream_add)(ferry_queue *queue, ferry_index n, T *a, const T *b, const T *c)
{
    return TYPED(stream_add_tiles)(queue, tiles(n), n, a, b, c);
}

ferry_status TYPED(stream_triad)(ferry_queue *queue, ferry_index n, T *a, const T *b, const T *c,
                                 double s)
{
    return TYPED(stream_triad_tiles)(queue, tiles(n), n, a, b, c, (T)s);
}

ferry_status TYPED(stream_dot)(ferry_queue *queue, ferry_index n, const T *a, const T *b,
                               double *result)
{
    return TYPED(stream_dot_range)(queue, ferry_range(n), a, b, result);
}

ferry_status TYPED(stream_sum)(ferry_queue *queue, ferry_index n, const T *a, double *result)
{
    return TYPED(stream_sum_range)(queue, ferry_range(n), a, result);
}
#endif

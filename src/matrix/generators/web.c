/* A web graph, with the pages of each host together. A run of pages shares a menu of links, and
 * each adds links of its own. Most links stay within the host; the rest go to popular pages. */
#include "matrix/generators/clusters.h"

#include <math.h>

enum {
    LARGEST_HOST = 1 << 15,
    SMALL_HOST = 24,
    WHOLE_PERCENT = 10,
    MOST_DRAWS = 2048, /* for a menu, and again for a page */
    LONGEST_RUN = 32,
    NEARBY_PAGES = 64,
    OUTWARD_PERCENT = 15,
    NEARBY_PERCENT = 50
};
static const double empty_probability = 0.1, same_menu_probability = 0.75, entries_per_row = 10;

/* From a Pareto distribution, shifted to start at 0. Its mean is about `scale`. */
static int draw_link_count(uint64_t *stream, double scale)
{
    double count = scale / sqrt((ferry_draw_below(stream, 1 << 30) + 1) * 0x1p-30) - scale;
    return count < MOST_DRAWS ? (int)count : MOST_DRAWS;
}

/* Ranks follow a power law, and the page of each rank lies anywhere. */
static int32_t draw_popular_page(uint64_t *stream, int32_t pages)
{
    double root = ferry_draw_below(stream, 1 << 30) * 0x1p-30, square = root * root;
    uint64_t rank = ferry_draw_stream(FERRY_DRAW_PRIORITY, (int64_t)(square * square * pages));
    return ferry_draw_below(&rank, pages);
}

static int32_t draw_link(uint64_t *stream, int32_t page, ferry_cluster host, int32_t pages)
{
    const int kind = ferry_draw_below(stream, 100);
    if (kind < OUTWARD_PERCENT)
        return draw_popular_page(stream, pages);
    if (kind < OUTWARD_PERCENT + NEARBY_PERCENT && host.size > NEARBY_PAGES) {
        int32_t before = page - host.first - NEARBY_PAGES / 2, most = host.size - NEARBY_PAGES;
        host = (ferry_cluster){host.first + (before < 0      ? 0
                                             : before < most ? before
                                                             : most),
                               NEARBY_PAGES};
    }
    return host.first + ferry_draw_below(stream, host.size);
}

static int32_t list_page(const void *context, int32_t page, int32_t *columns)
{
    const int32_t pages = *(const int *)context;
    if (ferry_draw_real(FERRY_DRAW_ROW, page, 0) < empty_probability)
        return 0;
    const ferry_cluster host =
        ferry_cluster_of(page, pages, LARGEST_HOST, SMALL_HOST, WHOLE_PERCENT);
    int32_t leader = page;
    while (leader > host.first && leader % LONGEST_RUN &&
           ferry_draw_real(FERRY_DRAW_ROW, leader, 1) < same_menu_probability)
        leader--;

    int32_t draws[2 * MOST_DRAWS + 1];
    int count = 0;
    uint64_t menu = ferry_draw_stream(FERRY_DRAW_LINK, leader),
             own = ferry_draw_stream(FERRY_DRAW_COLUMN, page);
    for (int left = 1 + draw_link_count(&menu, 8.5); left > 0; left--)
        draws[count++] = draw_link(&menu, leader, host, pages);
    for (int left = draw_link_count(&own, 5); left > 0; left--)
        draws[count++] = draw_link(&own, page, host, pages);
    return ferry_list_draws(draws, count, columns);
}

static ferry_size_estimate estimate_web(int pages)
{
    return (ferry_size_estimate){pages, entries_per_row * pages};
}

static ferry_status make_web(const ferry_pattern_request *request, ferry_matrix *matrix)
{
    return ferry_listed_pattern(list_page, &request->size, request, matrix);
}

const ferry_matrix_family ferry_web_family = {.name = "web",
                                              .least_size = 1,
                                              .greatest_size = INT32_MAX,
                                              .estimate = estimate_web,
                                              .make_pattern = make_web};

// Sums a field of ones in place, so that it counts upwards, and then looks for its largest values.
#include "kernels.h"

#include <ferry/scan.h>

#include <cstdio>
#include <vector>

static ferry_status run(ferry_queue *queue, bool &correct)
{
    const ferry_index planes = 3, rows = 4, columns = 5, size = planes * rows * columns;
    field counts;
    double total;
    FERRY_TRY(ferry_view_new(queue, &counts, planes, rows, columns));
    FERRY_TRY(ferry_view_fill(queue, counts, 1));
    FERRY_TRY(ferry_scan_f64(queue, FERRY_INCLUSIVE, size, counts.data, counts.data, &total));

    hot_spot top;
    FERRY_TRY(find_hottest(queue, ferry_range(planes, rows, columns), counts, &top));

    std::vector<double> row_ends(planes * rows);
    FERRY_VIEW(double, 2) host;
    FERRY_STRIDED_VIEW(double, 2) face;
    FERRY_TRY(ferry_view_wrap(&host, row_ends.data(), planes, rows));
    FERRY_TRY(ferry_subview(&face, counts, ferry_whole(), ferry_whole(), ferry_only(columns - 1)));
    FERRY_TRY(ferry_view_copy(queue, host, face));

    correct = total == size && top.value == size && top.index == size - 1;
    for (ferry_index i = 0; i < planes; i++)
        for (ferry_index j = 0; j < rows; j++)
            correct &= FERRY_AT(host, i, j) == static_cast<double>((i * rows + j + 1) * columns);
    return ferry_free(queue, counts.data);
}

int main()
{
    ferry_queue *queue = nullptr;
    bool correct = false;
    if (ferry_open("auto", &queue) != FERRY_OK || run(queue, correct) != FERRY_OK) {
        std::fprintf(stderr, "%s\n", ferry_error());
        return 1;
    }
    std::printf("C++ on %s: %s\n", ferry_queue_device(queue)->name, correct ? "correct" : "WRONG");
    return ferry_close(queue) == FERRY_OK && correct ? 0 : 1;
}

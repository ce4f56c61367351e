/* Spatter's two tables for many ranks. */
#include "launching.h"

#include <stdio.h>

#define WIDE_ROW "%-15s%-30s%-30s%-30s%-30s%-30s\n"
#define NARROW_ROW "%-15s%-15s%-15s%-15s\n"

/* Each rank moves 64,000 bytes. */
static void assert_mpi_row(int ranks, const char *total, const char *seconds,
                           const char *average_speed, const char *total_speed)
{
    char table[512];
    snprintf(table, sizeof table, WIDE_ROW WIDE_ROW, "config", "average bytes per rank",
             "total bytes", "average time per rank(s)", "average bw per rank(MB/s)",
             "total bw(MB/s)", "0", "64000", total, seconds, average_speed, total_speed);
    outcome run =
        run_verified(FAULTY_MPI(ranks, "spatter", "-pUNIFORM:8:1", "-l1000", "-v0", "-bserial"));
    assert_string_equal(run.out, table);
}

TEST(spatter_prints_the_mpi_table)
{
    assert_mpi_row(1, "64000", "1", "0.064", "0.064");
    assert_mpi_row(5, "320000", "1.6", "0.0544", "0.272");
    outcome run =
        run_verified(FAULTY_MPI(2, "spatter", "-pUNIFORM:8:1", "-l1000", "-v3", "-bserial"));
    assert_int_equal(occurrences(run.out, "Running Spatter"), 1);
    assert_contains(run.out, "\n\nBytes per rank\n64000 64000 \nMinimum time per rank(s)\n1 4 \n"
                             "Maximum bandwidth per rank(MB/s)\n0.064 0.016 \n");
}

TEST(strong_scaling_gives_each_rank_a_block_and_a_row)
{
    char suite[4200], rows[512];
    snprintf(suite, sizeof suite, "-pFILE=%s",
             write_temporary_text("ats.json", "[{\"kernel\": \"Scatter\", \"count\": 1000, "
                                              "\"pattern\": [9, 1, 4, 30, 2, 7, 0, 5], "
                                              "\"strong-scale\": 1}]"));
    snprintf(rows, sizeof rows, NARROW_ROW NARROW_ROW NARROW_ROW, "0", "16000", "1", "0.016", "0",
             "16000", "4", "0.004", "0", "32000", "1", "0.032");
    assert_string_equal(run_verified(FAULTY_MPI(3, "spatter", suite, "-q3", "-bserial")).out, rows);
}

/* Dividing the CPUs of a node that has two packages of four cores, each with two threads. As Linux
 * often does, it numbers the packages in turn, and all first threads before the second ones. */
#include "mpi/cpu_shares.h"
#include "support/cases.h"

enum { CPUS = 16, ALL = 0xffff, EVEN = 0x5555, ODD = 0xaaaa, MOST_RANKS = 20 };

static cpu_set_t set_of(unsigned bits)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    for (size_t cpu = 0; cpu < CPUS; cpu++) {
        if (bits >> cpu & 1)
            CPU_SET(cpu, &set);
    }
    return set;
}

/* `allowed` is 0 where the user chose the binding. */
static cpu_share share_of(const unsigned *bound, unsigned allowed, int count, int own)
{
    cpu_claim claims[MOST_RANKS];
    for (int rank = 0; rank < count; rank++)
        claims[rank] = (cpu_claim){set_of(bound[rank]), set_of(bound[rank] | allowed)};
    int cores[CPU_SETSIZE] = {0};
    for (int cpu = 0; cpu < CPUS; cpu++)
        cores[cpu] = cpu % 2 * 100 + cpu % 8;
    return ferry_mpi_divide_cpus(claims, count, own, cores);
}

static void expect(cpu_share share, unsigned cpus, int threads)
{
    cpu_set_t wanted = set_of(cpus);
    assert_true(CPU_EQUAL(&share.own, &wanted));
    assert_int_equal(share.threads, threads);
}

TEST(unbound_ranks_get_all_cpus_and_none_twice)
{
    unsigned bound[MOST_RANKS];
    for (int count = 1; count <= MOST_RANKS; count++) {
        bound[count - 1] = ALL;
        cpu_set_t taken = set_of(0);
        int threads = 0;
        for (int rank = 0; rank < count; rank++) {
            cpu_share share = share_of(bound, 0, count, rank);
            CPU_OR(&taken, &taken, &share.own);
            threads += share.threads;
            assert_int_equal(CPU_COUNT(&share.own), count > CPUS ? CPUS : share.threads);
            assert_in_range(share.threads, 1, CPUS / count + 2);
            for (size_t cpu = 0; count <= 8 && cpu < 8; cpu++)
                assert_int_equal(CPU_ISSET(cpu, &share.own), CPU_ISSET(cpu + 8, &share.own));
        }
        assert_int_equal(CPU_COUNT(&taken), CPUS);
        assert_int_equal(threads, count > CPUS ? count : CPUS);
    }
    expect(share_of(bound, 0, 2, 1), ODD, 8);
}

TEST(a_default_binding_is_widened_only_if_it_leaves_cpus_idle)
{
    const unsigned to_cores[] = {0x0101, 0x0404}, to_packages[] = {EVEN, ODD, EVEN};
    expect(share_of(to_cores, ALL, 1, 0), ALL, 16);
    expect(share_of(to_cores, ALL, 2, 1), ODD, 8);
    expect(share_of(to_cores, 0, 2, 1), 0x0404, 2);
    expect(share_of(to_packages, ALL, 3, 1), ODD, 8);
    expect(share_of(to_packages, ALL, 3, 2), 0x5050, 4);
}

TEST(ranks_with_uneven_overlaps_keep_their_cpus)
{
    const unsigned bound[] = {0x00ff, 0x0ff0, 0xf000};
    expect(share_of(bound, 0, 3, 0), 0x00ff, 4);
    expect(share_of(bound, 0, 3, 2), 0xf000, 4);
}

int main(void)
{
    return run_cases(NULL);
}

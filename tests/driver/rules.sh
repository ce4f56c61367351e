#!/bin/sh
# ferry-cc refuses each slip that would give another answer on each device, and names its line.
# Without ferry-cc, a jump out of a loop gives a status.
. "$(dirname "$0")/common.sh"

# Line 5 of k.c is the argument.
with_body() {
    put k.c '#include <ferry/kernel.h>' \
        'static double dt = 1, unset; static int calls; static const char *const names[] = {"a"};' \
        'FERRY_FUNCTION double step(void) { return unset; } static void count(void) { calls++; }' \
        'FERRY_KERNEL(k, (FERRY_INOUT(double), y), (FERRY_RESULT(double), s)) {' "$1" '}' \
        '#if FERRY_HOST_CODE' '#include <stdio.h>' \
        'int main(void) { ferry_queue *queue; double y[40] = {[7] = 1}, s; dt = unset = 2; count();' \
        '    ferry_open("auto", &queue); k(queue, ferry_range(40), y, &s); puts(ferry_error()); }' \
        '#endif'
}

# refused LINE WORDS BODY
refused() {
    with_body "$3"
    expect_refusal "$2" -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE -fPIC
    grep -q "k\.c:$1:.*error" "$scratch/log" || fail "$3 was not refused at line $1: $(cat "$scratch/log")"
    [ ! -e k.o ] || fail "$3 left an object"
}

leaves='cannot leave a Ferry loop'
sum='FERRY_SUM(double, s)'
refused 5 "$leaves" 'FERRY_FOR(i) if (y[i] > 0) break;'
refused 5 "$leaves" 'FERRY_FOR(i, j) if (y[j] > 0) return;'
refused 5 "$leaves" "FERRY_REDUCE(i, $sum) if (y[i] > 0) break;"
refused 5 "$leaves" 'FERRY_TEAMS(t) if (t > 3) return;'
refused 5 "$leaves" 'FERRY_TEAMS(t) for (;;) FERRY_SINGLE break;'
refused 5 "$leaves" "FERRY_TEAMS(t) { double s = 0; FERRY_TEAM_SCAN(j, 0, 9, $sum, p, y[j]) break; }"
refused 5 "$leaves" 'FERRY_TEAMS(t) { FERRY_TILE(double, a, 8, 8, 1); FERRY_TILE_FOR(a, i, j, v) break; }'
refused 5 "$leaves" 'FERRY_TEAMS(t) FERRY_GROUPS(g, 0, 9, 4) FERRY_GROUP_LANES(l) break;'
refused 5 error 'FERRY_FOR(i) if (y[i] > 0) goto out; out:;'

refused 5 'inside another' 'FERRY_FOR(i) FERRY_FOR(j) y[i + j] = 1;'
refused 5 'inside another' "FERRY_TEAMS(t) FERRY_REDUCE(i, $sum) s += 1;"
refused 5 'must stand in FERRY_TEAMS' 'FERRY_FOR(i) FERRY_TEAM_FOR(j, 0, 9) y[j] = 1;'
refused 5 'must stand in FERRY_TEAMS' 'FERRY_SINGLE y[0] = 1;'
refused 5 'must stand in FERRY_TEAMS' 'FERRY_TEAMS(t) FERRY_LANES(l) FERRY_SINGLE y[0] = 1;'
refused 5 'must stand in FERRY_GROUPS' 'FERRY_TEAMS(t) FERRY_GROUP_FOR(j, 0, 9) y[j] = 1;'
refused 5 'only some lanes' 'FERRY_TEAMS(t) FERRY_LANES(l) FERRY_BARRIER();'

scanning='must not use its variable'
in_team='FERRY_TEAMS(t) { double s = 0, two[2] = {0, 0};'
refused 5 "$scanning" "$in_team FERRY_TEAM_SCAN(j, 0, 9, $sum, p, y[j]) y[j] = p / s; }"
if [ "${FERRY_TEST_FULL:-}" = 1 ]; then
    refused 5 "$scanning" "$in_team FERRY_TEAM_EXCLUSIVE_SCAN(j, 0, 9, $sum, p, s + 1) y[j] = p; }"
    in_group='FERRY_TEAMS(t) FERRY_GROUPS(g, 0, 9, 4) { double s = 0;'
    refused 5 "$scanning" "$in_group FERRY_GROUP_EXCLUSIVE_SCAN(j, 0, 9, $sum, p, y[j]) s += p; }"
    refused 5 "$scanning" "$in_group FERRY_GROUP_SCAN(j, 0, 9, $sum, p, y[j]) y[j] = s; }"
fi

refused 2 'uses `dt`, which can change' 'FERRY_FOR(i) y[i] = dt;'
refused 2 'uses `unset`, which can change' 'FERRY_FOR(i) y[i] = step();'
refused 5 'uses `seen`, which can change' 'static int seen; FERRY_FOR(i) y[i] = seen++;'

# Host code may have variables, and a plain loop or a switch may be left.
with_body "FERRY_REDUCE(i, $sum) { for (;;) break; switch (i) { case 1: break; default: continue; }
    goto on; on: s += *names[(int)y[i]]; } return;"
quietly compile -O2 -fPIC --coverage

# A scan's bounds and the code after it may read its variable, which may be an array's element.
with_body "$in_team FERRY_TEAM_SCAN(j, 0, (int)s + 9, $sum, p, y[j]) y[j] = p; two[1] = s;
    FERRY_TEAM_SCAN(j, 0, 9, FERRY_SUM(double, two[0]), p, y[j]) y[j] = p / two[1]; }"
quietly compile -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE

for jump in break return 'goto out'; do
    with_body "FERRY_REDUCE(i, $sum) if (y[i] > 0) $jump; out:;"
    quietly "$compiler" -O2 -DFERRY_HEADER_ONLY -I"$SOURCE/include" k.c -lm -o alone
    ./alone | grep -q 'k.c:5: kernel k: `break`, `return` or `goto` leaves this loop' ||
        fail "with the headers alone, $jump gave: $(./alone)"
done

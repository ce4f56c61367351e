#!/bin/sh
# Each slip of a beginner gives one line, with its place and the mend.
. "$(dirname "$0")/common.sh"

build() {
    compile -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE
}

# The same diagnosis from one pass of the compiler.
ask() {
    if [ "${FERRY_TEST_FULL:-}" = 1 ]; then
        build
    else
        "$FERRY_CC" --slips "$compiler" -I"$SOURCE/include" k.c
    fi
}

# says HOW LINES PLACE WORDS
says() {
    ! $1 2>log || fail "it compiled: $(cat k.c)"
    { [ "$(wc -l <log)" = "$2" ] && grep -F -- "$4" log | grep -q "$3: error: "; } ||
        fail "$(cat k.c) did not give $3 and '$4' in $2 lines, but: $(head -n 20 log)"
    [ ! -e k.o ] || fail "$(cat k.c) left an object"
}

header='#include <ferry/kernel.h>'
x='(FERRY_OUT(double), x)'
body='{ FERRY_FOR(i) x[i] = 1; }'

# in_head HOW WORDS HEAD
in_head() {
    put k.c "$header" '#include <ferry/tune.h>' "$3" "$body"
    says "$1" 1 k.c:3 "$2"
}

# in_body HOW WORDS BODY
in_body() {
    put k.c "$header" "FERRY_KERNEL(k, (int, n), $x, (FERRY_RESULT(double), s)) {" "$3" '}'
    says "$1" 1 k.c:3 "$2"
}

sum='FERRY_SUM(double, s)'
in_head build 'write `(int, n)` for `(int n)`' "FERRY_KERNEL(k, (int n), $x)"
in_head ask 'write `(int, n), (FERRY_IN(float), a), (FERRY_INOUT(double), x)`' \
    'FERRY_KERNEL(k, int n, const float *restrict a, double x[])'
in_body ask 'write `FERRY_REDUCE((i, j), ...)`' "FERRY_REDUCE(i, j, $sum) s += 1;"
in_body ask 'write `i` for `int i`' 'FERRY_FOR(int i) x[i] = 1;'
in_body build 'as in FERRY_SUM(double, sum)' 'FERRY_REDUCE(i, FERRY_SUM(s)) s += 1;'

put k.c '#include <math.h>' "FERRY_KERNEL(k, $x)" "$body"
says ask 1 k.c:2 'put `#include <ferry/kernel.h>` ahead'

put k.c "$header" 'double twice(double a) { return 2 * a; }' 'const double step = 1;' \
    "FERRY_KERNEL(k, $x) { FERRY_FOR(i) x[i] = twice(step); }" 'int main(void) { return 0; }'
says compile 3 k.c:2 'declare it with FERRY_FUNCTION'
grep -q 'k.c:3: error: `step` is not static.*FERRY_CONSTANT' log || fail "$(cat log)"
grep -q 'k.c:5: error: `main` is not static.*FERRY_HOST_CODE' log || fail "$(cat log)"

# In a header, over several lines, through a macro, and after an error of another kind.
put k.h '#define SIZE (int n)' 'FERRY_DECLARE_KERNEL(k,' "    $x," '    SIZE);'
put k.c "$header" 'static int first(void) { return unknown; }' '#if 0' 'FERRY_FOR(int i)' '#endif' \
    '#include "k.h"'
says ask 2 k.h:4 'write `(int, n)`'
grep -q 'k.c:2:.*unknown' log || fail "an earlier error was hidden: $(cat log)"

# Macros that are used rightly get no blame for another error.
put k.c "$header" '#define BOTH (i, j)' 'typedef struct { int n; } sizes;' \
    "FERRY_SIZED_KERNEL(k, (2 * 32), (sizes, all), (double *, y), (FERRY_RESULT(double), s))" \
    "{ FERRY_REDUCE(BOTH, $sum) s += y[j] * unknown; }"
expect_refusal unknown -DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE
! grep -q '^k.c:[0-9]*: error' "$scratch/log" || fail "a slip was made up: $(cat "$scratch/log")"

[ "${FERRY_TEST_FULL:-}" = 1 ] || exit 0

in_body ask 'The launch gives the bounds' 'FERRY_FOR(i, 0, n) x[i] = 1;'
in_head ask 'takes (constant, values...)' "FERRY_TUNABLE_KERNEL(k, (int, n), $x)"
in_head ask 'write `(FERRY_OUT(double), x)`' 'FERRY_SIZED_KERNEL(k, 64, (FERRY_OUT(double) x))'
in_head ask 'write `(int, n), (FERRY_INOUT(double), x)`' 'FERRY_KERNEL(k, (int n, double *x))'
in_head ask 'write `(FERRY_INOUT(double), x)`' 'FERRY_KERNEL(k, (double, *x))'
in_head ask 'write `(int, n)` for `(n, int)`' "FERRY_KERNEL(k, (n, int), $x)"
in_head ask 'write `(unsigned long, n)`' "FERRY_TUNABLE_KERNEL(k, (rows, 1, 2), unsigned long n, $x)"
in_head ask 'takes each parameter as (type, name)' "FERRY_KERNEL(k, int, n, $x)"
in_head ask 'FERRY_OUT takes a type' 'FERRY_KERNEL(k, (FERRY_OUT, x))'
in_head ask 'a comma is missing' "FERRY_KERNEL(k, (int, n) $x)"
in_head ask 'a comma too many' "FERRY_KERNEL(k, $x,)"
in_head ask 'has no `void`' 'FERRY_KERNEL(k, void)'
in_head ask "starts with the kernel's name" "FERRY_KERNEL($x)"
in_head ask "starts with the kernel's name" 'FERRY_KERNEL(k(double *x))'
in_head ask 'takes the team size' "FERRY_SIZED_KERNEL(k, $x)"
in_head ask "followed by the kernel's body" "FERRY_KERNEL(k, $x);"
in_head ask 'at most 32 parameters' "FERRY_KERNEL(k, $(seq -f '(int, n%g),' -s ' ' 45) $x)"
in_body ask 'write `FERRY_FOR(i, j)`' 'FERRY_FOR((i, j)) x[i] = 1;'
in_body ask 'The launch gives the bounds' 'FERRY_FOR(int i = 0; i < n; i++) x[i] = 1;'
in_body ask 'The launch gives the bounds' 'FERRY_FOR() x[0] = 1;'
in_body ask 'The launch gives the bounds' "FERRY_REDUCE(i, 0, n, $sum) s += 1;"
in_body ask 'at most 6 indices' 'FERRY_FOR(a, b, c, d, e, f, g) x[a] = 1;'
in_body ask 'takes a reducer after its index' 'FERRY_REDUCE(i, s) s += 1;'
in_body ask 'starts with its index' "FERRY_REDUCE($sum) s += 1;"
in_body ask 'a type and then a variable' 'FERRY_REDUCE(i, FERRY_MAX(s, double)) s = 1;'
in_body ask '`(FERRY_RESULT(double), t)`' 'double t; FERRY_REDUCE(i, FERRY_SUM(double, t)) t += 1;'
in_body ask 'as in FERRY_TEAM_FOR(j, 0, n)' 'FERRY_TEAMS(t) FERRY_TEAM_FOR(j, n) x[j] = 1;'
in_body ask 'write `j` for `int j`' 'FERRY_TEAMS(t) FERRY_TEAM_FOR(int j, 0, n) x[j] = 1;'
in_body ask 'as in FERRY_PRIVATE(double, mine)' 'FERRY_TEAMS(t) { FERRY_PRIVATE(double a); }'
put k.c "FERRY_FUNCTION int one(void) { return 1; }" "$header"
says ask 1 k.c:1 'FERRY_FUNCTION is not defined yet'
put k.c "$header" 'double dt;' "FERRY_KERNEL(k, $x) { FERRY_FOR(i) x[i] = dt; }"
says compile 1 k.c:2 'pass it to kernels as a parameter'

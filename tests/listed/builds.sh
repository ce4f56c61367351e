#!/bin/sh
# What ferry-cc says about files with lists of values.
. "$SOURCE/tests/driver/common.sh"

quick='-DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE'
strict='-std=c11 -Wall -Wextra -Wpedantic -Wshadow -Wvla'

# kernel VALUES STATEMENTS puts the statements on line 4.
kernel() {
    put k.c '#include <ferry/tune.h>' \
        "FERRY_KERNEL(k, (FERRY_CONSTANT_ARG(int, $1), n), (int, m), (FERRY_OUT(int), y))" \
        '{ FERRY_FOR(i) { y[i] = m + n;' "$2" '} }'
}

# says_once PATTERN
says_once() {
    [ "$(grep -c -- "$1" "$scratch/log")" = 1 ] || fail "not once '$1', but: $(cat "$scratch/log")"
}

# A real error shows, and not what a plain parameter would cause.
kernel '4, 8' 'int t[n] = {0}; y[i] = t[0] + missing;'
expect_refusal missing $quick
says_once 'error:'
says_once 'k.c:4:.*error:.*missing'

kernel '4, 6' '_Static_assert(n % 4 == 0, "whole vectors");'
expect_refusal 'must compile with each of its values' $quick
says_once 'k.c:4:.*error:.*whole vectors'

# Only the array whose length really varies gets a warning.
kernel 4 'int t[n];
int u[m]; t[0] = u[0] = 1; y[i] = t[0] + u[0];'
compile $quick $strict 2>"$scratch/log" || fail "it did not compile: $(cat "$scratch/log")"
says_once 'warning:'
says_once 'k.c:5:.*warning:.*-Wvla'

[ "${FERRY_TEST_FULL:-0}" = 1 ] || exit 0

expect_refusal 'k.c:5:' $quick $strict -Werror

# The general code would read nothing that was set, if n were 0.
kernel 4 'int t[n]; for (int l = 0; l < n; l++) t[l] = l; y[i] = t[n - 1];'
compile $quick $strict -O2 -Werror || fail "a correct file got a warning"

kernel '1, 2, 3, 4, 5, 6, 7, 8, 9' ''
expect_refusal 'the list has up to 8 values' $quick

five='FERRY_CONSTANT_ARG(int, 1, 2, 3, 4, 5)'
put k.c '#include <ferry/kernel.h>' "FERRY_KERNEL(k, ($five, a), ($five, b), ($five, c)) {}"
expect_refusal 'at most 64 combinations' $quick

kernel '4, 8' 'int t[n] = {0}, idle; y[i] = t[0];'
compile $quick $strict 2>"$scratch/log" || fail "it did not compile: $(cat "$scratch/log")"
says_once 'warning:'
says_once 'k.c:4:.*warning:.*idle'

put k.c '#include <ferry/tune.h>' \
    'FERRY_TUNABLE_KERNEL(k, (n, 2, 4), (FERRY_OUT(int), y)) { FERRY_FOR(i) y[i] = *&n; }'
compile $quick $strict -Werror || fail "a tunable kernel cannot take its constant's address"

kernel '4, 8' 'int t[n] = {0}; y[i] = t[0];'
"$FERRY_CC" --loops baseline "$compiler" -I"$SOURCE/include" -O2 k.c >"$scratch/log" ||
    fail "no report on a kernel that needs a constant"
says_once FERRY_FOR

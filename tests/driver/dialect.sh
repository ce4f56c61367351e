#!/bin/sh
# An option that changes C's meaning on the host is refused where a kernel depends on it.
. "$(dirname "$0")/common.sh"

with_body() {
    put k.c '#include <ferry/kernel.h>' \
        'enum colour { RED, GREEN }; struct mixed { char a : 3; int b : 5; };' \
        "FERRY_KERNEL(k, (FERRY_IN(char), c), (FERRY_OUT(double), y)) { FERRY_FOR(i) y[i] = $1; }"
}

few_passes='-DFERRY_NO_CHECK_DEVICE -DFERRY_NO_OPENACC_DEVICE'

# refused OPTION TERM
refused() {
    with_body "$2"
    # shellcheck disable=SC2086
    expect_refusal "error: $1 changes what" $few_passes "$1"
    [ ! -e k.o ] || fail "$1 left an object"
}

# taken TERM OPTION...
taken() {
    with_body "$1"
    shift
    # shellcheck disable=SC2086
    quietly compile $few_passes "$@"
    rm k.o
}

usual=-fsigned-char other=-funsigned-char
if "$compiler" -E -dM -xc /dev/null | grep -q __CHAR_UNSIGNED__; then
    usual=-funsigned-char other=-fsigned-char
fi
refused $other 'c[i]'
taken "c[i] == 'a'" $other -g --coverage -fwrapv
grep -q 'warning: -fwrapv does not reach' "$scratch/log" || fail "-fwrapv gave no warning"

[ "${FERRY_TEST_FULL:-}" = 1 ] || exit 0

refused -fshort-enums 'sizeof(enum colour)'
refused -fpack-struct 1
refused -fshort-wchar "sizeof(L'a')"
if [ "$(uname -m)" = x86_64 ]; then
    refused -mms-bitfields 'sizeof(struct mixed)'
fi
if ! "$compiler" --version | grep -q clang; then
    refused -fsingle-precision-constant '0.1 * y[i]'
    refused -funsigned-bitfields '((struct mixed *)c)->b'
    taken '0.5 * y[i]' -fsingle-precision-constant -funsigned-bitfields
fi
taken 'c[i]' $other $usual -fshort-enums -fshort-wchar -fwrapv -fno-wrapv -fno-strict-aliasing
[ ! -s "$scratch/log" ] || fail "harmless options gave: $(cat "$scratch/log")"

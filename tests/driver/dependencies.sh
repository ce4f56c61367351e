#!/bin/sh
# An object depends on each header that any pass or the GPU's text includes.
. "$(dirname "$0")/common.sh"
need make

put k.c '#ifdef __CUDACC__' '#include "for $gpus.h"' '#endif' \
    '#ifdef FERRY_CHECK_PASS_' '#define HEADER "checked.h"' '#include HEADER' '#endif' \
    '#ifndef FERRY_PASS_' '#define HEADER "host.h"' '#include HEADER' '#endif'
put Makefile 'k.o: ; false' 'include $(RULES)'

# expect_rules FILE OPTION...
expect_rules() {
    rules=$1
    shift
    touch -d yesterday k.c 'for $gpus.h' checked.h host.h
    quietly compile "$@"
    make -q RULES="$rules" k.o || fail "k.o is out of date at once, with $*"
    for header in 'for $gpus.h' checked.h host.h; do
        ! make -q -W "$header" RULES="$rules" k.o || fail "k.o ignores $header, with $*"
    done
}

expect_rules k.d -MD
expect_rules passed.d -Wp,-MMD,passed.d
expect_rules named.d -MMD -MP -MF named.d -MT k.o
grep -qx 'checked.h:' named.d || fail "-MP gave no rule for checked.h"
[ "$(echo k.o*)" = k.o ] || fail "files were left:" k.o*

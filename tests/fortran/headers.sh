#!/bin/sh
# Each constant and each bind(c) type of the module agrees with the C headers.
. "$SOURCE/tests/install/common.sh"
enter_scratch
bindings=$SOURCE/bindings/fortran
printf '#include <ferry/%s.h>\n' cg sort view >check.c

names=$(grep -o 'FERRY_[A-Z0-9_]*' "$bindings/constants.inc")
{
    echo "use ferry; use ferry_sparse_, only: FERRY_SPMV_WHOLE; implicit none"
    for name in $names FERRY_SPMV_WHOLE; do
        echo "print '(a, i0, a)', '_Static_assert($name == ', &"
        echo "$name, ', \"$name\");'"
    done
    echo "print '(a, i0, a)', '_Static_assert(8 * sizeof(ferry_index) == ', &"
    echo "storage_size(0_ferry_index), ', \"ferry_index\");'; end"
} >constants.f90
quietly "$FC" -I"$MODULES/ferry-modules" constants.f90 -o constants
./constants >>check.c

# gfortran prints each type as a C struct, once for each module that uses it. Its name is C's own
# after a c_.
"$FC" -fsyntax-only -fc-prototypes "$bindings/ferry.F90" |
    sed -n '/^typedef struct/,/^}/{s/\blayout\b/c_ferry_any_view_/; p}' |
    awk '/^typedef/ { is_new = !seen[$3]++ } is_new' >structs
[ "$(grep -c '^}' structs)" = "$(cat "$bindings"/*.inc | grep -c 'type, bind(c)')" ] ||
    fail "gfortran did not print every type"
cat structs - >>check.c <<'END'
#define SAME(T, what, ours, theirs) _Static_assert(ours == theirs, #T ": " #what);
#define KIND(T, m) __builtin_classify_type(((T *)0)->m) == __builtin_classify_type(1.0)
#define MEMBER(T, m)                                             \
    SAME(T, m, offsetof(c_##T, m), offsetof(T, m))               \
    SAME(T, m, sizeof(((c_##T *)0)->m), sizeof(((T *)0)->m))     \
    SAME(T, m, (KIND(c_##T, m)), (KIND(T, m)))
END
awk '/^typedef/ { type = substr($3, 3); next }
     /^}/ { print "SAME(" type ", size, sizeof(c_" type "), sizeof(" type "))"; next }
     { member = $NF; gsub(/\[.*|[*;]/, "", member); print "MEMBER(" type ", " member ")" }' \
    structs >>check.c
quietly "$CC" -fsyntax-only -I"$SOURCE/include" check.c

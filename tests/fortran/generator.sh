#!/bin/sh
# What ferry-cc --fortran makes of awkward C, and what it refuses.
. "$SOURCE/tests/driver/common.sh"

generate() {
    "$FERRY_CC" --fortran "$1" "$compiler" -I"$SOURCE/include" -MD k.c 2>log
}

# expect FILE WORDS...
expect() {
    file=$1
    shift
    for words; do
        grep -qF -- "$words" "$file" || fail "$file lacks '$words': $(cat "$file")"
    done
}

put types.h 'enum level { LOW = 1 << 1, HIGH, TOP = HIGH > 2 ? HIGH * 2 - 1 : 0 };' \
    'typedef struct node node;' 'typedef unsigned short pair[2];' \
    'struct node { node *next; const double *p, q; pair _links[TOP]; enum level n, N; bool on; };' \
    'typedef struct { long long whole; } real;' \
    'typedef union { int i; float f; } either;' 'typedef struct { int a : 3; } bits;' \
    'typedef struct { char c; double d; } __attribute__((packed)) tight;' \
    'typedef struct { char c[sizeof(int)]; } measured;' \
    '#pragma pack(push, 1)' 'typedef struct { char c; double d; } pushed;' '#pragma pack(pop)' \
    'typedef struct { char c; double d; } popped;'
put k.c '#include <ferry/tune.h>' '#include "types.h"' \
    'FERRY_DECLARE_KERNEL(elsewhere, (int, n));' \
    'FERRY_TUNABLE_KERNEL(walk, (rows, 1, 2), (node, node), (real, queue), (const void *, any),' \
    '    (FERRY_CONSTANT_ARG(size_t), n), (FERRY_IN(double *), table), (popped, p)) {}' \
    'FERRY_KERNEL(bare) {}' 'FERRY_KERNEL(Bare) {}'
for type in either bits tight measured pushed; do
    echo "FERRY_KERNEL(of_$type, (FERRY_IN($type), x)) {}" >>k.c
done

generate m.F90 || fail "$(cat log)"
expect m.F90 'type(c_ptr) :: next' 'type(c_ptr) :: p' 'real(c_double) :: q' \
    'integer(c_int16_t) :: c_links(2, 5)' 'integer(c_int) :: N_2' 'logical(c_bool) :: on' \
    'integer(c_int), intent(in) :: rows' 'type(node), intent(in) :: node_2' \
    'type(real_2), intent(in) :: queue_2' 'type(*), intent(in), target :: any(..)' \
    'integer(c_size_t), intent(in) :: n' 'type(c_ptr), intent(inout), target :: table(..)' \
    'type(popped)' 'function Bare_2(queue, shape)'
! grep 'elsewhere\|function of_' m.F90 || fail "the module has a function that cannot be called"
expect log 'k.c:7: warning: in Fortran, Bare is called Bare_2' \
    'k.c:8: warning: Fortran cannot call of_either, whose parameter x has a union' \
    'of_bits, whose parameter x has a bit-field' 'of_tight, whose parameter x has a packed' \
    'of_measured, whose parameter x has an array' 'of_pushed, whose parameter x has a packed'
expect m.d 'm.F90:' types.h

# refuse MODULE WORDS
refuse() {
    ! generate "$1" && [ ! -e "$1" ] || fail "$1 was written"
    expect log "$2"
}
refuse m.f90 "ends in .F90"
refuse my-kernels.F90 "a module's name is a letter"
refuse Walk.F90 "the name of the kernel walk"
put k.c '#include <ferry/kernel.h>'
refuse empty.F90 "k.c defines no kernel"
put k.c '#include "absent.h"'
refuse absent.F90 absent.h

fortran=$(command -v gfortran) || skip "gfortran is not installed, so the module was not compiled"
bindings=$SOURCE/bindings/fortran
quietly "$fortran" -fsyntax-only -std=f2018 -I"$bindings" "$bindings/ferry.F90" m.F90

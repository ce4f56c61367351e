#!/bin/sh
# The shared libraries export what the installed headers declare, the hooks for libferry-mpi
# and for Fortran, and nothing else.
. "$(dirname "$0")/common.sh"
need nm
enter_scratch
use_installation
export LC_ALL=C

# The compiler calls the check device's ferry__ hooks, so no header declares them.
nm --dynamic --defined-only "$prefix/$LIBDIR"/libferry*.so >symbols
awk 'NF == 3 && $3 !~ /^ferry__/ { print $3 }' symbols | sort >exported

for header in "$prefix"/include/ferry/*.h; do
    echo "#include <ferry/${header##*/}>"
done >all.c
[ -e "$prefix/$LIBDIR/libferry-mpi.so" ] || sed -i '/mpi\.h/d' all.c
: >mpi.h # only Ferry's own declarations matter
echo "#include <ferry/lowering/host/check_calls.h>" >>all.c
echo "#include \"$SOURCE/src/mpi_hooks.h\"" >>all.c
echo "#include \"$SOURCE/src/fortran_hooks.h\"" >>all.c
"$CC" -E -P -I. -I"$prefix/include" all.c >all.i
# One declaration a line; the name is the first of Ferry's that a parenthesis follows.
tr '\n;' ' \n' <all.i |
    awk 'sub(/.*visibility\("default"\)/, "") && match($0, /ferry_[a-z0-9_]+\(/) {
             print substr($0, RSTART, RLENGTH - 1) }' |
    sort -u >declared

grep -qx ferry_open declared || fail "the headers' declarations were not found"
diff declared exported || fail "names with < are not exported, and those with > are not declared"

#!/bin/sh
# In a fresh build folder, what `make install` builds is all that it installs. make only touches the
# files, since building them would take minutes.
. "$(dirname "$0")/common.sh"
need make
enter_scratch

build=$scratch/build
quietly cmake -S "$SOURCE" -B "$build" -G "Unix Makefiles" "$@"
quietly make -C "$build" --touch ferry-installed

# The links that bear a library's soname have no rule of their own.
find "$build" -name cmake_install.cmake -exec cat {} + | grep -o "\"$build/[^\"]*\"" | tr -d '"' |
    grep -v 'cmake_install\.cmake$\|\$\|:\|\.so\.[0-9]*\.[0-9]*$' | sort -u >installed
grep -q '/libferry\.a$' installed || fail "the installed files were not found"
while read -r file; do
    [ -e "$file" ] || fail "${file#"$build"/} is installed, but ferry-installed does not build it"
done <installed

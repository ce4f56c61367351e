#!/bin/sh
# Installs the running build for the other tests, then moves it, so that all use a moved copy.
. "$(dirname "$0")/common.sh"
enter_scratch

sh "$SOURCE/tests/install/uninstall.sh"
home=$(mktemp -d)
ln -s "$home/moved prefix" "$INSTALLED"
quietly cmake --install "$BUILD" --prefix "$scratch/first"
mv "$scratch/first" "$home/moved prefix"

use_installation
quietly "$prefix/bin/ferry" devices
for file in share/man/man1/ferry.1 share/doc/ferry/docs/language.md share/doc/ferry/LICENSE; do
    [ -s "$prefix/$file" ] || fail "$file was not installed"
done
if grep -rF -e "$SOURCE/" -e "$BUILD/" -e "$scratch/first" "$prefix/$LIBDIR/cmake" \
    "$prefix/$LIBDIR/pkgconfig"; then
    fail "the package files name a folder that need not exist"
fi

#!/bin/sh
# Removes what install.sh left, if anything.
set -eu
[ -L "$INSTALLED" ] || exit 0
prefix=$(readlink "$INSTALLED")
rm -rf "$prefix" "$INSTALLED"
[ ! -d "$(dirname "$prefix")" ] || rmdir "$(dirname "$prefix")"

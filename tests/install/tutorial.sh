#!/bin/sh
# Follows the installed tutorial: saves its listings, types its commands, compares their output.
. "$(dirname "$0")/common.sh"
need cc
enter_scratch
use_installation
page=$docs/docs/tutorial.md

extract_listings "$page"
[ "$(grep -c '^```c$' "$page")" = "$(find . -name '*.[ch]' | wc -l)" ] ||
    fail "a listing does not start with a name of its own"
awk '/^```/ { inside = $0 == "```console"; next } inside' "$page" >shown
sed -n 's/^\$ //p' shown >commands
[ -s commands ] || fail "the page has no commands"

export FERRY_DEVICE=openmp CFLAGS="-Wall -Wpedantic -Wshadow -Werror"
while IFS= read -r command; do
    printf '$ %s\n' "$command"
    # Only the planted mistakes may fail, and each of those says why.
    sh -c "$command" >output 2>&1 </dev/null || [ -s output ] || echo "(failed)"
    cat output
done <commands >printed

# The page leaves out the reader's folder. Times vary, and so does the order of their rows.
comparable() {
    sed -E -e "s|$PWD/||g" -e 's/ *[0-9]+\.[0-9]+/ TIME/g' "$1" >masked
    grep -v TIME masked
    grep TIME masked | sort
}
comparable shown >expected
comparable printed | diff -u expected - || fail "the page has the - lines, the run the + lines"

#!/bin/sh
# Types the commands of the installed guide to backends, and builds the example with CMake too.
. "$(dirname "$0")/common.sh"
need cc
enter_scratch
use_installation

awk '/^```/ { inside = $0 == "```sh"; next } inside' "$docs/docs/plugins.md" >commands
grep -qx 'ferry-conformance mine' commands || fail "the page does not run the suite"
if [ "${FERRY_TEST_FULL:-}" != 1 ]; then
    echo "skipped: the page's survey, which is one of the full tests"
    sed -i '/^ferry survey/d' commands
fi
quietly env -u FERRY_TEST_FULL PREFIX="$prefix" sh -eu commands
for line in '^mine  *CPU' 'OK \] teams/' '^stream  *triad  *mine ' '^Backend: mine'; do
    grep -q "$line" "$scratch/log" || fail "the page's commands printed no line like $line"
done

cp -R "$docs/examples/backend" source
cmake_build source build
export FERRY_PLUGINS="$PWD/build/threads.so"
quietly "$prefix/bin/ferry-conformance" --tiny threads

# The suite holds the static library.
cp "$docs"/examples/heat/* .
quietly "$CC" -I"$prefix/include" ./*.c -L"$prefix/$LIBDIR" -Wl,-rpath,"$prefix/$LIBDIR" -lferry -lm \
    -o heat
expect_linkage heat shared
run_on ./heat threads

status=0
FERRY_PLUGINS=absent.so "$prefix/bin/ferry-conformance" --only devices/ >output 2>&1 || status=$?
[ $status = 2 ] && grep -q "absent.so was refused" output || fail "the suite ran without its plug-in"

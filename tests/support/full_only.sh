#!/bin/sh
# full_only.sh COMMAND... runs a test that repeats another, if all tests were asked for.
[ "${FERRY_TEST_FULL:-}" = 1 ] || { echo "skipped: it is one of the full tests"; exit 77; }
exec "$@"

#!/bin/sh
# oclgrind.sh LOG PROGRAM [ARGUMENT...] runs a program under Oclgrind's race detector.
# Oclgrind's findings do not change the exit status, so the log decides.
log=$1
shift
if ! command -v oclgrind >/dev/null; then
    echo "skipped: oclgrind is not installed"
    exit 77
fi
rm -f "$log"
oclgrind --data-races --log "$log" "$@" || exit 1
if [ ! -f "$log" ]; then
    echo "no kernel ran under Oclgrind"
    exit 1
fi
if [ -s "$log" ]; then
    echo "Oclgrind found errors; $log begins:"
    head -n 60 "$log"
    exit 1
fi

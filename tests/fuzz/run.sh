#!/bin/sh
# run.sh FUZZER SECONDS [TARGET...] gives each target so long, or all if none is named. Its corpus,
# log and any input that failed stay in fuzz-runs/ beside FUZZER, and the next run goes on from them.
# With `seeded` for SECONDS it is a short run from the seeds, with the same mutations each time.
set -eu
[ $# -ge 2 ] || { echo "usage: $0 FUZZER SECONDS|seeded [TARGET...]" >&2; exit 2; }
fuzzer=$1 seconds=$2
shift 2
runs=$(dirname "$fuzzer")/fuzz-runs
if [ "$seconds" = seeded ]; then
    runs=$runs-seeded
    rm -rf "$runs"
fi
listing=$("$fuzzer")
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(echo "$listing" | cut -d ' ' -f 1)
[ $# -gt 0 ] || { echo "$fuzzer lists no targets" >&2; exit 1; }

# Every input passes through a file. The cache trusts a shared folder only if it is sticky.
[ -w /dev/shm ] && [ -k /dev/shm ] && export TMPDIR=/dev/shm
TMPDIR=$(mktemp -d)
trap 'rm -rf "$TMPDIR"' EXIT
trap 'exit 130' INT TERM
export TMPDIR OMP_NUM_THREADS=1

status=0
for target; do
    mkdir -p "$runs/$target"
    length=-max_total_time=$seconds
    [ "$seconds" != seeded ] ||
        length="-seed=1 -reload=0 -use_cmp=0 -runs=$(echo "$listing" | sed -n "s/^$target //p")"
    # shellcheck disable=SC2086
    if "$fuzzer" "$target" "$runs/$target" $length -max_len=4096 -timeout=120 -close_fd_mask=3 \
        -print_funcs=0 -artifact_prefix="$runs/$target-" >"$runs/$target.log" 2>&1 </dev/null; then
        echo "$target: $(tail -n 1 "$runs/$target.log")"
    else
        tail -n 60 "$runs/$target.log"
        echo "$target: FAILED"
        status=1
    fi
done
exit $status

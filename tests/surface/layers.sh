#!/bin/sh
# layers.sh SOURCE_FOLDER OBJECT...: dependencies point one way, between folders and between files.
set -eu
cd "$1"
shift
status=0

# refuse FOLDER PATTERN: no file in the folder includes a header that matches.
refuse() {
    if grep -rnE "#include [\"<]($2)" "$1"; then status=1; fi
}
refuse cli '\.\./\.\./\.\./|ferry/[a-z_]*/'
refuse cli/workloads 'commands/'
refuse cli/harness '(commands|workloads)/'
refuse cli/results '(commands|workloads|harness)/'
refuse cli/terminal '(commands|workloads|harness|results)/'
refuse src/runtime '(algorithms|dense|sparse|solvers|mpi|matrix)/'
refuse src/backends '(algorithms|dense|sparse|solvers|mpi|matrix)/'
refuse src/algorithms '(dense|sparse|solvers|mpi|matrix)/'
refuse src/dense '(sparse|solvers|mpi|matrix)/'
refuse src/sparse '(solvers|mpi|matrix)/'

# Each object with those that define what it uses. tsort names the files of a cycle, and fails.
uses=$(nm --print-file-name --extern-only "$@" | awk '
    { file = $1; sub(/:.*/, "", file) }
    $(NF - 1) == "U" { user[++count] = file; used[count] = $NF; next }
    { home[$NF] = file }
    END { for (k = 1; k <= count; k++) if (used[k] in home) print user[k], home[used[k]] }')
[ -n "$uses" ] || { echo "nm found no calls between the objects"; exit 1; }
echo "$uses" | tsort >/dev/null
exit $status

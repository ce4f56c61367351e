#!/bin/sh
# unchanged.sh NAME ARGUMENT... compares what NAME.sh prints with the list in NAME.txt.
set -eu
here=$(dirname "$0") name=$1
shift
sh "$here/$name.sh" "$@" >"$name.txt"
diff "$here/$name.txt" "$name.txt" && exit
echo "The public surface changed. Nothing that was released (<) may go or change, but a struct"
echo "may grow where its header says so. To accept the rest: cp $PWD/$name.txt $here/"
exit 1

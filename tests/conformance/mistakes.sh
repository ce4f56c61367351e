#!/bin/sh
# mistakes.sh COMPILER OPTION... gives no warning flags: the headers alone must make each mistake of
# mistakes.c an error.
set -eu
file=$(dirname "$0")/mistakes.c
"$@" -std=c11 -fsyntax-only "$file"

grep -n 'MISTAKE == ' "$file" | while IFS=: read -r line directive; do
    mistake=$(echo "$directive" | cut -d' ' -f4)
    words=$(echo "$directive" | sed 's|.*/\* \(.*\) \*/|\1|')
    messages=$(LC_ALL=C "$@" -std=c11 -fsyntax-only -DMISTAKE="$mistake" "$file" 2>&1) || true
    if ! echo "$messages" | grep -m 1 'error: ' | grep -Eq "$words" ||
        ! echo "$messages" | grep -qF "mistakes.c:$((line + 1)):"; then
        printf 'mistake %s gave no error "%s" at line %s, but:\n%s\n' "$mistake" "$words" \
            $((line + 1)) "$messages"
        exit 1
    fi
done

#!/bin/sh
# command.sh MANUAL_PAGE prints each command, and each of its flags, that the manual page has.
set -eu
[ -f "$1" ] || { echo "There is no $1: build the target ferry-manual." >&2; exit 1; }
sed 's/\\-/-/g' "$1" | awk '
    /^\.SH/ { inside = $2 == "COMMANDS" }
    inside && /^\.SS/ { gsub(/^\.SS "|"$/, ""); print; sub(/ \[FLAG.*/, ""); command = $0 }
    inside && /^\.B -/ { print command substr($0, 3) }'

#!/bin/sh
# documented.sh SOURCE_FOLDER: each public function and macro is named in a page of the manual.
set -eu
list=$(dirname "$0")/library.txt
# A family of one function for each type is documented once.
names=$(grep -v '^typedef\|^enum' "$list" | sed 's/(.*//; s/.*[ *]//' |
    sed -E 's/_[iufc](32|64)$/_/; s/_c(32|64)_/_c64_/' | sort -u)
echo "$names" | grep -qx ferry_open || { echo "no names were found in $list"; exit 1; }

status=0
for name in $names; do
    case $name in
    *_) pattern="\\b$name" ;;
    *) pattern="\\b$name\\b" ;;
    esac
    grep -q "$pattern" "$1"/docs/*.md || { echo "no page names $name"; status=1; }
done
exit $status

#!/bin/sh
# library.sh CC INCLUDE_FOLDER prints each public macro, type and function of the headers.
set -eu
export LC_ALL=C
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
: >"$folder/mpi.h" # so that the list is the same without MPI
for header in "$2"/ferry/*.h; do
    echo "#include <ferry/${header##*/}>"
done >"$folder/all.c"
"$1" -std=c11 -E -dD -I"$2" -I"$folder" "$folder/all.c" >"$folder/all.i"

awk '
function is_public(name) { return name ~ /^(ferry|FERRY)_/ && name !~ /(_|_H|_[0-9]+|_[A-Za-z0-9]*__.*)$/ }

function declare(text,    name) {
    gsub(/__attribute__ *\(\([^()]*(\([^()]*\)[^()]*)*\)\)|__extension__|static |inline /, "", text)
    gsub(/_Bool/, "bool", text)
    gsub(/[ \t]+/, " ", text); gsub(/^ | $/, "", text)
    gsub(/\( /, "(", text); gsub(/ \)/, ")", text); gsub(/ ,/, ",", text); gsub(/ ;/, ";", text)
    name = text
    gsub(/\{.*\}/, "", name)
    sub(/\(\*/, "", name)
    sub(/ *[()[=].*/, "", name)
    sub(/ +$/, "", name)
    sub(/.*[ *]/, "", name)
    if (is_public(name) || text ~ /^enum \{ FERRY_[A-Z_]*[A-Z][ ,]/)
        print text
}

/^# [0-9]+ "/ { is_ours = $0 ~ /\/ferry\/[a-z_\/]*\.h"/; next }
!is_ours { if (depth || statement != "") $0 = /^#/ ? "" : $0; else next }
/^#define / { match($0, /^#define [A-Za-z0-9_]+(\([^)]*\))?/); head = substr($0, 1, RLENGTH)
              name = $2; sub(/\(.*/, "", name); gsub(/, /, ",", head)
              if (is_public(name)) print head }
/^#/ { next }
{
    for (k = 1; k <= length($0); k++) {
        c = substr($0, k, 1)
        if (c == "{" && !depth++) in_function = statement ~ /\) *$/
        if (!in_function) statement = statement c
        if (c == "}") depth--
        if (!depth && (c == ";" || in_function)) {
            sub(/;$/, "", statement)
            declare(statement)
            statement = ""; in_function = 0
        }
    }
    if (statement != "") statement = statement " "
}' "$folder/all.i" | sort -u

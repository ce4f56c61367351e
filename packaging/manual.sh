#!/bin/sh
# manual.sh FERRY TEMPLATE PAGE writes the manual page, with each command as its --help describes it.
set -eu
ferry=$1

# The names in the indented list under a heading that starts so.
listed_under() {
    awk -v heading="^$1" '!/^  / { inside = $0 ~ heading; next } inside { print $1 }'
}

as_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        NR == 1 { sub(/^Usage: /, ""); print ".SS \"" $0 "\""; next }
        /^Flags:/ { part = "flags"; next }
        /^Examples:/ { part = "examples"; print ".PP\nExamples:\n.RS 4\n.EX"; next }
        /^$/ { if (!part) print ".PP"; next }
        part == "flags" {
            match($0, /\\-\\-[^ ]+( \[?[A-Z][^a-z ]*( |$))?/)
            spelling = substr($0, 1, RSTART + RLENGTH - 1); meaning = substr($0, RSTART + RLENGTH)
            gsub(/^ +| +$/, "", spelling); sub(/^ +/, "", meaning)
            if (spelling !~ /\\-\\-help/) print ".TP\n.B " spelling "\n\\&" meaning
            next
        }
        part == "examples" { sub(/^  /, "") }
        { print "\\&" $0 (!part && /^ / ? "\n.br" : "") }
        END { print ".EE\n.RE" }' | awk '/^\\& / && last != ".br" { print ".br" } { print; last = $0 }'
}

commands() {
    for command in $("$ferry" --help | listed_under Commands); do
        actions=$("$ferry" "$command" --help | listed_under Actions)
        for action in ${actions:-""}; do
            "$ferry" "$command" ${action:+"$action"} --help | as_roff
        done
    done
}

version=$("$ferry" --version)
{
    sed "s/@VERSION@/$version/; /@COMMANDS@/,\$d" "$2"
    commands
    sed '1,/@COMMANDS@/d' "$2"
} >"$3"

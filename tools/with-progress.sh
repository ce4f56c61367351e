#!/bin/sh
# with-progress.sh COMMAND... runs a build. Its steps become one line on standard error, and its
# warnings and errors stay as they are.
set -u

erase=
[ ! -t 2 ] || erase=$(printf '\r\033[K')
[ -n "$erase" ] || echo "Building Ferry" >&2

# A pipe has the status of its last command, so the build's follows its output.
{
    "$@" 2>&1
    printf '\nbuild-status %d\n' $?
} | {
    while IFS= read -r line; do
        case $line in
        'build-status '*)
            printf %s "$erase"
            exit "${line#* }"
            ;;
        \[*[0-9]%\]* | \[[0-9]*/[0-9]*\]*)
            [ -z "$erase" ] || printf '%sBuilding Ferry %s]' "$erase" "${line%%]*}"
            ;;
        '' | '-- Configuring done'* | '-- Generating done'* | '-- Build files have been'* | \
            'Scanning dependencies'* | 'Consolidate compiler'* | 'ninja: no work to do.') ;;
        *) printf '%s%s\n' "$erase" "$line" ;;
        esac
    done
    exit 1
} >&2

# Completion of ferry, ferry-mpi and ferry-spatter for bash. Commands and flags come from --help.

# The names in the indented list under a heading that starts so.
_ferry_listed_under() {
    awk -v heading="^$1" '!/^  / { inside = $0 ~ heading; next } inside { print $1 }'
}

# _ferry_values COMMAND FLAG prints the values of a flag that has only a few.
_ferry_values() {
    case "$1 $2" in
    *" --device" | *" -b" | *" --backend")
        echo all
        "$program" devices --json | sed -n 's/^ *"name": "\([a-z0-9_:-]*\)",$/\1/p'
        ;;
    "spmv --strategy" | "cg --strategy")
        [ "$1" = cg ] || echo all
        echo auto default thread-row block-row wavefront-row wavefront-row-lds wavefront-row-reg \
            vector-row light line line-enhance flat flat-segment-sum adaptive adaptive-plus
        ;;
    "spmv --type") echo f32 f64 c32 c64 ;;
    "spmv --order") echo rows columns ;;
    "cg --type") echo f32 f64 ;;
    "spmv --verify") echo host device ;;
    "spmv --format" | "spmv -f" | "cg --format" | "cg -f" | "matrix --format" | "matrix -f")
        echo mtx rb hb csr bin bin2
        ;;
    "scan --type" | "sort --type") echo i32 u32 i64 u64 f32 f64 ;;
    "spatter --kernel" | "spatter -k") echo gather scatter gs multigather multiscatter ;;
    "polybench --dataset") echo mini small standard large extralarge ;;
    "polybench --sizes") echo cpu gpu ;;
    "polybench --variant") echo reference naive tuned all ;;
    "polybench --type") echo f32 f64 ;;
    "polybench --input") echo conditioned stock ;;
    "polybench --check") echo auto reference quick none ;;
    esac
}

_ferry_benchmarks() {
    echo all
    "$program" polybench --help | tr '\n,' '  ' | sed 's/.*The names are \([^.]*\)\..*/\1/; s/ and / /'
}

# Prints what may stand at the cursor, or nothing where a file's name or a number belongs.
_ferry_words() {
    local -a command=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
    [[ $typed != *ferry-spatter ]] || command=(spatter "${command[@]}")
    [[ ${command[0]-} =~ ^(tune|matrix)$ ]] && command=("${command[@]:0:2}") ||
        command=("${command[@]:0:1}")
    local workload=${command[0]-} help
    [ "$workload" != tune ] || workload=${command[1]-tune}
    # Only a name may reach the program: anything else on the line could start a run.
    [[ ${command[*]} =~ ^[a-z\ ]*$ ]] || return
    help=$("$program" "${command[@]}" --help)

    if grep -qE -- "^ *(-., )?$flag(,| )( --[^ ]+ )?[A-Z]" <<<"$help"; then
        _ferry_values "$workload" "$flag"
    elif [ -z "$workload" ]; then
        _ferry_listed_under Commands <<<"$help"
        echo --help --version
    elif [[ $word == -* ]]; then
        sed -n '/^Flags:/,/^$/s/^ *\(-., \)\{0,1\}\(--[^ ]*\).*/\2/p' <<<"$help"
    elif [ "$workload" = polybench ]; then
        _ferry_benchmarks
    elif [ "${command[*]}" = "matrix generate" ] && [ "$COMP_CWORD" = 3 ]; then
        _ferry_listed_under Generators <<<"$help" | cut -d: -f1
    elif [ "$workload" = tune ]; then
        echo stream scan spmv spatter polybench
    else
        _ferry_listed_under Actions <<<"$help"
    fi
}

_ferry() {
    local typed=${COMP_WORDS[0]/#\~\//$HOME/}
    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]}
    # Plain ferry answers for all three: ferry-mpi would start MPI.
    local program=${typed%-mpi}
    program=${program%-spatter}
    # bash splits --flag=value at the sign.
    [ "$word" != = ] || word=
    [ "$flag" != = ] || flag=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $flag =~ ^--?[a-zA-Z][a-z-]*$ ]] || flag=none
    mapfile -t COMPREPLY < <(compgen -W "$(_ferry_words 2>/dev/null)" -- "$word")
    # A generator's size follows its name without a space.
    [[ $COMP_CWORD != 3 || ${COMP_WORDS[2]} != generate || $word == -* ]] || compopt -o nospace 2>/dev/null
}

complete -o default -F _ferry ferry ferry-mpi ferry-spatter

# Sourced by the tests here, which take a C compiler as their argument. CMakeLists.txt sets SOURCE
# to Ferry's source folder, and FERRY_CC.
# shellcheck shell=sh
. "$SOURCE/tests/install/common.sh"
compiler=$1
need "$compiler"
enter_scratch
unset CPATH C_INCLUDE_PATH

# put FILE LINE...
put() {
    mkdir -p "$(dirname "$1")"
    file=$1
    shift
    printf '%s\n' "$@" >"$file"
}

# compile OPTION... makes k.o from k.c.
compile() {
    "$FERRY_CC" "$compiler" -I"$SOURCE/include" "$@" -c k.c -o k.o
}

# Prints the text that an object holds for GPUs, as a preprocessor without files or macros reads it.
device_view() {
    tr '\n\0' '\0\n' <"$1" | LC_ALL=C sed -n 's|.*// A kernel file for Ferry|//|p' | tr '\0' '\n' |
        (cd / && env -u CPATH -u C_INCLUDE_PATH cc -E -P -w -undef -nostdinc -xc -)
}

# expect_in_text OBJECT LINE... ignores blanks.
expect_in_text() {
    device_view "$1" >"$scratch/view" || fail "the GPU's text does not preprocess"
    shift
    for line in "$@"; do
        tr -d ' ' <"$scratch/view" | grep -qxF "$(echo "$line" | tr -d ' ')" || {
            cat "$scratch/view"
            fail "the GPU's text lacks: $line"
        }
    done
}

# expect_refusal WORDS OPTION...
expect_refusal() {
    words=$1
    shift
    ! compile "$@" 2>"$scratch/log" || fail "it compiled, and did not say: $words"
    grep -qF -- "$words" "$scratch/log" || fail "it did not say '$words', but: $(cat "$scratch/log")"
}

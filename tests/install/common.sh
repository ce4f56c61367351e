# Sourced by the tests here. CMakeLists.txt sets the variables that they share:
#   SOURCE, BUILD   Ferry's source and build folders
#   INSTALLED       a link to the installation, which lies outside both
#   LIBDIR          the libraries' folder within it
#   CC              the compiler that built it
# shellcheck shell=sh disable=SC2034
set -eu

examples="cg heat lookup"
unset FERRY_DEVICE FERRY_PLUGINS FERRY_PROFILE MAKEFLAGS

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

need() {
    for tool in "$@"; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

# Moves to an empty folder that lasts until the test ends.
enter_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/a project"
    cd "$scratch/a project"
}

use_installation() {
    prefix=$(cd "$INSTALLED" && pwd -P)
    export CMAKE_PREFIX_PATH="$prefix" PKG_CONFIG_PATH="$prefix/$LIBDIR/pkgconfig"
    docs=$prefix/share/doc/ferry
}

# quietly COMMAND... shows the output only on failure.
quietly() {
    "$@" >"$scratch/log" 2>&1 || {
        tail -n 60 "$scratch/log"
        fail "$*"
    }
}

# cmake_build SOURCE BUILD [OPTION...]
cmake_build() {
    from=$1 to=$2
    shift 2
    quietly cmake -S "$from" -B "$to" "$@"
    quietly cmake --build "$to"
}

# run_on PROGRAM DEVICE... expects it to name each device and to find its own result correct.
run_on() {
    program=$1
    shift
    for device in "$@"; do
        quietly env FERRY_DEVICE="$device" "$program"
        grep " on $device.*: correct$" "$scratch/log" || fail "$program did not run on $device"
    done
}

# refused_on PROGRAM DEVICE WORDS
refused_on() {
    status=0
    FERRY_DEVICE=$2 "$1" >"$scratch/log" 2>&1 || status=$?
    cat "$scratch/log"
    [ $status = 1 ] || fail "$1 gave status $status on $2"
    grep -qF "$3" "$scratch/log" || fail "$1 did not say: $3"
}

# expect_linkage PROGRAM static|shared
expect_linkage() {
    dynamic_section=$(readelf --dynamic "$1")
    case $dynamic_section in
    *libferry.so*) linkage=shared ;;
    *) linkage=static ;;
    esac
    [ $linkage = "$2" ] || fail "$1 has the $linkage library"
}

# Saves each listing of a page whose first line is a comment that holds only a file's name.
extract_listings() {
    awk '/^```/ { inside = !inside; first = inside; file = ""; next }
         first && /^(\/\* [a-z_]+\.[ch] \*\/|# (CMakeLists\.txt|Makefile))$/ { file = $2 }
         { first = 0 }
         file { print > file }' "$1"
}

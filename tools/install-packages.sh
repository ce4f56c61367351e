#!/bin/sh
# install-packages.sh SET... installs the Debian packages of each set that are missing.
# Elsewhere it checks for what a build needs, and names the packages if something is not there.
set -eu

packages=
for set in "$@"; do
    case $set in
    build) packages="$packages gcc libc6-dev make cmake pkg-config libjansson-dev libhwloc-dev
        libarchive-dev zlib1g-dev liblzma-dev libzstd-dev libbz2-dev" ;;
    run) packages="$packages ocl-icd-libopencl1 pocl-opencl-icd" ;;
    mpi) packages="$packages libopenmpi-dev openmpi-bin libmpich-dev mpich" ;;
    browser) packages="$packages chromium" ;;
    package) packages="$packages dpkg-dev file" ;;
    suite) packages="$packages libcmocka-dev" ;;
    test) packages="$packages libcmocka-dev oclgrind g++ gfortran git ninja-build" ;;
    bench) packages="$packages g++ libhwy-dev libopenblas0-openmp" ;;
    vendors) packages="$packages libamdhip64-dev opencl-c-headers gcc-offload-nvptx" ;;
    wheels) command -v pip >/dev/null || packages="$packages python3-pip" ;;
    arm) packages="$packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross" ;;
    lint) packages="$packages clang clang-format clang-tidy lld libomp-dev libclang-rt-dev" ;;
    *) echo "$0: no set of packages is called $set" >&2; exit 2 ;;
    esac
done

name_and_stop() {
    echo "$1 Install these packages, or your system's equivalents, and try again:" >&2
    echo " " $2 >&2
    exit 1
}

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    modules="jansson hwloc libarchive zlib"
    case " $* " in *" test "* | *" suite "*) modules="$modules cmocka" ;; esac
    command -v cmake >/dev/null && pkg-config --exists $modules 2>/dev/null ||
        name_and_stop "CMake, pkg-config or a library is missing." "$packages"
    exit 0
fi

installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package} ${Provides}\n' |
    grep '^installed ' | tr -s ', ' '\n\n')
missing=
for package in $packages; do
    echo "$installed" | grep -qxF "$package" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || name_and_stop "Installing takes root." "$missing"
    as_root=sudo
fi
echo "Installing$missing" >&2
# One unreachable source fails the update, though the others may have everything.
$as_root apt-get update -qq >&2 || true
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    $missing >&2 || name_and_stop "apt-get failed." "$missing"

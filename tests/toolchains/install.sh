#!/bin/sh
# install.sh FOLDER NAME... puts each toolchain into FOLDER/NAME, unless it is there already.
# It takes pip, micromamba and, for ROCm 7 and Arm, a Debian system.
set -eu

require() {
    command -v "$1" >/dev/null || { echo "$0: $name needs $1, which is not installed" >&2; exit 1; }
}

# The library's folder becomes $into/lib, as in a toolkit.
from_pypi() {
    require pip
    pip install --quiet --disable-pip-version-check --root-user-action=ignore --no-deps \
        --target "$into/wheel" "$1"
    ln -s "$(dirname "$(cd "$into" && find wheel -name 'libnvrtc.so.*' | head -n 1)")" "$into/lib"
}

from_conda_forge() {
    require micromamba
    micromamba create --yes --quiet --prefix "$into" --override-channels --channel conda-forge "$@"
}

# from_debian ARCHITECTURE SUITES PACKAGE... unpacks the packages of the last suite into $into/root,
# with all that they need, libc too. The system's own apt is left as it is.
from_debian() {
    architecture=$1 suites=$2
    shift 2
    require apt-get
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    apt=$into/apt
    mkdir -p "$apt/lists/partial" "$apt/archives/partial"
    : >"$apt/status"
    for suite in $suites; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$apt/sources.list"
    options="-qq -o Dir::Etc::SourceList=$apt/sources.list -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists=$apt/lists -o Dir::State::Status=$apt/status -o Dir::Cache=$apt
        -o APT::Architecture=$architecture -o APT::Architectures=$architecture
        -o Debug::NoLocking=true -o APT::Sandbox::User=$(id -un)"
    # shellcheck disable=SC2086
    apt-get $options update && apt-get $options install --download-only --yes \
        --no-install-recommends --target-release "$suite" "$@"
    for package in "$apt"/archives/*.deb; do
        dpkg-deb --extract "$package" "$into/root"
    done
    rm -r "$apt"
    # shellcheck disable=SC2016
    find "$into/root" -lname '/*' -exec sh -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$into/root" {} \;
}

mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
for name in "$@"; do
    into=$folder/$name
    [ ! -e "$into/.complete" ] || continue
    echo "Installing $name" >&2
    rm -rf "$into"
    case $name in
    nvrtc-11.8) from_pypi nvidia-cuda-nvrtc-cu11==11.8.89 ;;
    nvrtc-12.0) from_pypi nvidia-cuda-nvrtc-cu12==12.0.76 ;;
    nvrtc-12.9) from_pypi 'nvidia-cuda-nvrtc-cu12==12.9.*' ;;
    nvrtc-13) from_pypi 'nvidia-cuda-nvrtc==13.*' ;;
    rocm-6) from_conda_forge 'hip-runtime-amd=6' 'rocm-comgr=6' ;;
    rocm-7)
        from_debian amd64 "unstable experimental" libhiprtc7 libhiprtc-builtins7 libamdhip64-7 \
            libamd-comgr3
        ln -s root/usr/lib/x86_64-linux-gnu "$into/lib"
        ;;
    arm-libraries)
        # shellcheck disable=SC1091
        from_debian arm64 "$(. /etc/os-release && echo "$VERSION_CODENAME")" libc6-dev libgomp1 \
            libcmocka-dev libjansson-dev libhwloc-dev libarchive-dev zlib1g-dev
        ;;
    compilers) from_conda_forge 'gcc>=16' 'gfortran>=16' 'clang>=23' llvm-openmp 'cmake>=4' ;;
    openmpi-5) from_conda_forge 'openmpi>=5' ;;
    intel-opencl) from_conda_forge intel-opencl-rt ;;
    *) echo "$0: no toolchain is called $name" >&2; exit 2 ;;
    esac
    touch "$into/.complete"
done

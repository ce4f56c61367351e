#!/bin/sh
# run.sh FOLDER SUITE [OPTION...] runs the conformance suite on hip, with FOLDER's library as ROCm.
folder=$1
shift
[ -e "$folder/libamdhip64.so.5" ] ||
    { echo "skipped: the library takes CUDA's toolkit and HIP 5's headers to build"; exit 77; }
[ -e /dev/nvidiactl ] || { echo "skipped: there is no NVIDIA card"; exit 77; }
# Ferry prefers the ROCm that a program has loaded to any that is installed.
LD_PRELOAD=$folder/libamdhip64.so.5 LD_LIBRARY_PATH=$folder:${LD_LIBRARY_PATH:-} exec "$@" hip

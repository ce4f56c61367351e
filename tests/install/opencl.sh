#!/bin/sh
# The programs that find_package.sh left compile their kernels, though their sources are gone.
. "$(dirname "$0")/common.sh"
enter_scratch
use_installation
[ -d "$prefix/programs" ] || skip "the examples were not built"
"$prefix/bin/ferry" devices --json >devices.json
grep -q '"name": *"opencl' devices.json || skip "there is no OpenCL device"

export FERRY_CACHE_DIR="$scratch/empty cache"
run_on "$prefix/programs/cg" opencl
run_on "$prefix/programs/conduction" opencl
run_on "$prefix/programs/heat" opencl
refused_on "$prefix/programs/lookup" opencl "OpenCL cannot run this example"

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12
      # ThreadSanitizer's test turns address randomisation off, which Docker's default filter
      # refuses. LeakSanitizer traces its own threads, and MPI and Chromium use /dev/shm.
      options: --init --security-opt seccomp=unconfined --cap-add SYS_PTRACE --shm-size 1g
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

#!/bin/sh
# growth.sh FERRY prints a table of the CPU time and peak memory of commands that
# read each kind of input, at a usual size and at ten times that. It needs GNU time and 1 GB of disk.
set -eu
ferry=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export OMP_NUM_THREADS=1 FERRY_DEVICE=serial FERRY_TUNING=tuning.txt

# Each writes the file `input`, of about $1 items.
matrix() { "$ferry" matrix generate "stencil27:$(awk "BEGIN { print int(($1 ^ (1/3) + 2) / 3 + 0.5) }")" "$2"; }
mtx() { matrix "$1" input.mtx && mv input.mtx input; }
mtx_zst() { matrix "$1" input.mtx.zst && mv input.mtx.zst input; }
csr() { matrix "$1" input.csr && mv input.csr input; }
bin2() { matrix "$1" input.bin2 && mv input.bin2 input; }
made() { awk -v n="$1" "BEGIN { $2 }" >input; }
shuffled() {
    made "$1" 'print "%%MatrixMarket matrix coordinate real symmetric"; print n / 10, n / 10, n
        for (i = 0; i < n; i++) {
            r = 1 + int(rand() * n / 10); c = 1 + int(rand() * n / 10)
            print (r > c ? r : c), (r > c ? c : r), rand()
        }'
}
one_row() {
    made "$1" 'print "%%MatrixMarket matrix coordinate real general"; print 1, n, n
        for (i = 0; i < n; i++) print 1, 1 + int(rand() * n), rand()'
}
vector() { made "$1" 'for (i = 0; i < n; i++) print rand()'; }
trace() {
    made "$1" 'printf "[{\"pattern\": [0"; for (i = 1; i < n; i++) printf ", %d", rand() * 1e5
        print "]}]"'
}
configs() {
    made "$1" 'printf "["; for (i = 0; i < n; i++) print (i ? "," : "") "{\"pattern\": [0, 1]}"
        print "]"'
}
blocks() {
    made "$1" 'n = int(sqrt(n)); print "# atax NX=" n " NY=" n; print "input A", n, n
        for (i = 0; i < n * n; i++) print rand(); print "input x", n; for (i = 0; i < n; i++) print 1'
}
tuning() {
    made "$1" 'print "ferry-tuning 1"; for (i = 0; i < n; i++) print "cpu | k" i " | 8 | width | 4"'
    cp input tuning.txt
}

# row TITLE MAKER ITEMS ARGUMENT...
row() {
    printf '| %s |' "$1"
    maker=$2 usual=$3
    shift 3
    for items in "$usual" $((10 * usual)); do
        $maker "$items"
        for _ in 1 2 3; do
            env time -o used -f '%U %S %M' "$ferry" "$@" >/dev/null
            cat used
        done >all
        awk -v bytes="$(wc -c <input)" 'NR == 1 || $1 + $2 < least { least = $1 + $2 }
            END { printf " %.3g | %.2f | %.0f |", bytes / 1e6, least, $3 * 1024 / 1e6 }' all
    done
    echo
}

row 'Matrix Market, 1 million entries' mtx 1000000 matrix info input
row 'The same, in zstd' mtx_zst 1000000 matrix info input
row 'The same, symmetric and in random order' shuffled 1000000 matrix info input
row 'The same, as one row in random order' one_row 1000000 matrix info input
row '`csr`, 1 million entries' csr 1000000 matrix info -f csr input
row '`bin2`, 1 million entries' bin2 1000000 matrix info -f bin2 input
row 'A vector of 1 million' vector 1000000 scan --x input -r1 --no-ceiling
row 'A pattern of 1 million' trace 1000000 spatter -f input -l1 -r1
row 'A suite of 5,000 configs' configs 5000 spatter -f input -l1 -r1
row '`--load`, 1 million values' blocks 1000000 polybench --load input -r1 --no-ceiling --check none
row 'A tuning file of 40,000 lines' tuning 40000 polybench gemm --dataset mini -r1 --no-ceiling

#!/bin/sh
# A compiler launcher that optimises only the passes for the instruction sets in SETS.
case "$*" in
*-DFERRY_PASS_=_avx2\ *) set=avx2 ;;
*-DFERRY_PASS_=_avx512\ *) set=avx512 ;;
*-DFERRY_SOURCE_=*) set=sse2 ;;
*) exec "$@" ;;
esac
case " $SETS " in
*" $set "*) exec "$@" ;;
*) exec "$@" -O0 ;;
esac

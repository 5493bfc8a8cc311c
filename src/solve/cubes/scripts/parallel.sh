#!/bin/sh
# Solves the missing cubes of this job with GNU parallel. Options go to parallel: parallel.sh -j 8
CDPATH='' cd -- "$(dirname -- "$0")" || exit 2
cubes=$(sh work.sh --list) || exit
[ -n "$cubes" ] || exit 0
if ! parallel --version 2>&1 </dev/null | grep -q '^GNU parallel'; then
    echo "parallel.sh needs GNU parallel on the PATH; the parallel of moreutils will not do" >&2
    exit 2
fi
# Each worker is told how many run at once, and keeps to its share of the memory.
# shellcheck disable=SC2016
echo "$cubes" | parallel "$@" env 'AVOIDSAT_WORKERS={= $_ = $Global::max_jobs_running =}' sh work.sh {}

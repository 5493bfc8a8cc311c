#!/bin/sh
# Solves the missing cubes of this job with GNU parallel. Options go to parallel: parallel.sh -j 8
CDPATH='' cd -- "$(dirname -- "$0")" || exit 2
cubes=$(sh work.sh --list) || exit
[ -n "$cubes" ] || exit 0
echo "$cubes" | parallel "$@" sh work.sh

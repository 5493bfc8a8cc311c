#!/bin/sh
# Solves one cube of this job: work.sh INDEX. With --list, prints the cubes that are missing.
# The other scripts call this one, so options for every worker belong on its last line.
# Set AVOIDSAT if the program is neither where it was nor on the PATH.
program=/usr/local/bin/avoidsat
[ -x "$program" ] || program=avoidsat
job=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
exec "${AVOIDSAT:-$program}" work "$job" "$@"

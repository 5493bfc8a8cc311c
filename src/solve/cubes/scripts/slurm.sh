#!/bin/sh
# Solves the missing cubes of this job as a Slurm array. Submit it with sbatch, or run it with
# options for sbatch: slurm.sh --partition=long --time=12:00:00 --mem=4G
#SBATCH --job-name=avoidsat
#SBATCH --array=0-@LAST@
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1

if [ -z "${SLURM_ARRAY_TASK_ID-}" ]; then
    CDPATH='' cd -- "$(dirname -- "$0")" || exit 2
    exec sbatch "$@" slurm.sh
fi

# Slurm runs a copy of this script, but knows where the original is.
script=$(scontrol show job "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" | sed -n 's/^ *Command=//p')
if [ -f "$script" ]; then
    CDPATH='' cd -- "$(dirname -- "$script")" || exit 2
fi

# The array may be any that sbatch takes. Its indices are FIRST, FIRST + STEP and so on, and the
# task in place T takes the cubes whose index leaves the remainder T.
first=${SLURM_ARRAY_TASK_MIN:-0}
step=${SLURM_ARRAY_TASK_STEP:-1}
places=$(((${SLURM_ARRAY_TASK_MAX:-@LAST@} - first) / step + 1))
place=$(((SLURM_ARRAY_TASK_ID - first) / step))

status=0
# Solves the missing cubes whose remainder is (-eq), or is not (-ne), this task's place.
solve() {
    cubes=$(sh work.sh --list) || exit
    for cube in $cubes; do
        if test $((cube % places)) "$1" "$place"; then
            sh work.sh "$cube" || status=$?
        fi
    done
}

solve -eq
# An array such as 0,1,5 leaves places without a task, so the first takes all that is left.
if [ "$place" -eq 0 ] && [ "${SLURM_ARRAY_TASK_COUNT:-$places}" -ne "$places" ]; then
    solve -ne
fi
exit $status

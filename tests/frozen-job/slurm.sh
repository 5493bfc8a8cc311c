#!/bin/sh
# Solves the missing cubes of this job as a Slurm array. Submit it with sbatch, or run it with
# options for sbatch: slurm.sh --partition=long --time=12:00:00 --mem=4G
#SBATCH --job-name=avoidsat
#SBATCH --array=0-1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1

# Task T takes the cubes whose index leaves the remainder T. This must match --array above.
tasks=2

if [ -z "${SLURM_ARRAY_TASK_ID-}" ]; then
    CDPATH='' cd -- "$(dirname -- "$0")" || exit 2
    exec sbatch "$@" slurm.sh
fi

# Slurm runs a copy of this script, but knows where the original is.
script=$(scontrol show job "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" | sed -n 's/^ *Command=//p')
if [ -f "$script" ]; then
    CDPATH='' cd -- "$(dirname -- "$script")" || exit 2
fi

cubes=$(sh work.sh --list) || exit
status=0
for cube in $cubes; do
    if [ $((cube % tasks)) -eq "$SLURM_ARRAY_TASK_ID" ]; then
        sh work.sh "$cube" || status=$?
    fi
done
exit $status

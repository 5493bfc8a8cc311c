#!/bin/bash
# Runs a job's generated script, and a census, on a real Slurm with two nodes, both on this machine.
#
#   sudo scripts/slurm-trial.sh [AVOIDSAT]
#
# Needs Debian's slurm-wlm, munge and iproute2. Slurm listens on every interface, so it runs in a
# network namespace that has only loopback. The namespace and all files are removed at the end.
set -euo pipefail

if [ "${1-}" != --inside ]; then
    program=$(realpath "${1:-$(dirname "$0")/../target/release/avoidsat}")
    namespace=avoidsat-trial-$$
    ip netns add "$namespace"
    trap 'ip netns delete "$namespace"' EXIT
    ip -n "$namespace" link set lo up
    # With 127.0.0.1 alone, Slurm's address look-up fails.
    ip -n "$namespace" addr add 127.0.0.2/8 dev lo
    ip netns exec "$namespace" bash "$0" --inside "$program"
    exit
fi

if [ "$(ip -o link show up | wc -l)" -ne 1 ]; then
    echo "refusing to start Slurm where there is more than loopback" >&2
    exit 1
fi

avoidsat=$2
scratch=$(mktemp -d)
daemons=()
finish() {
    # Last started, first stopped: Slurm needs munge until its end.
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" || true
        wait "${daemons[i]}" || true
    done
    rm -rf "$scratch"
}
trap finish EXIT

start() {
    "$@" >>"$scratch/daemons.log" 2>&1 &
    daemons+=($!)
}

await() {
    for _ in $(seq 60); do
        if "$@"; then return; fi
        sleep 0.5
    done
    cat "$scratch/daemons.log" >&2
    return 1
}

both_idle() {
    [ "$(sinfo --noheader --Node --states=idle 2>/dev/null | wc -l)" -eq 2 ]
}

cd "$scratch"
chmod 755 .
mkdir state n1 n2
host=$(hostname -s)
export SLURM_CONF=$scratch/slurm.conf
cat >slurm.conf <<CONF
ClusterName=trial
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmUser=root
AuthInfo=socket=$scratch/munge.sock
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/%n
SlurmctldPidFile=$scratch/ctld.pid
SlurmdPidFile=$scratch/%n.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$scratch/completed
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=n1 NodeHostname=$host NodeAddr=127.0.0.1 Port=16818 CPUs=1
NodeName=n2 NodeHostname=$host NodeAddr=127.0.0.1 Port=16819 CPUs=1
PartitionName=p Nodes=n1,n2 Default=YES State=UP
CONF
echo CgroupPlugin=cgroup/v1 >cgroup.conf
mungekey --create --keyfile="$scratch/munge.key"
start munged --foreground --key-file="$scratch/munge.key" --socket="$scratch/munge.sock" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/seed"
await test -S munge.sock
start slurmctld -D
start slurmd -D -N n1
start slurmd -D -N n2
await both_idle

"$avoidsat" split heavier 11/11 --size 6 --weight 16 --cubes 4 --job first
job="$scratch/the job's \"new\" place"
mv first "$job"

echo "== An array of three tasks for the four cubes, submitted by the script itself"
"$job/slurm.sh" --wait --array=1-3
test -z "$("$avoidsat" work "$job" --list)"

echo "== The last cube lost and split again, and the whole array submitted from another folder"
rm "$job"/results/cube-3-*
"$avoidsat" split --job "$job" --again --cubes 3
sbatch --wait "$job/slurm.sh"

echo "== What the tasks printed, and where they ran"
cat "$job"/slurm-*.out slurm-*.out
grep -o 'NodeList=n[12]' completed | sort | uniq -c
grep -q NodeList=n1 completed
grep -q NodeList=n2 completed
test "$(cat "$job"/slurm-*.out slurm-*.out | grep -c 'has no solution\.')" -eq 7

"$avoidsat" collect "$job" --cert certificate
"$avoidsat" verify certificate

echo "== A census in shards, as the manual shows it"
census="$(printf %q "$avoidsat") census --shape 2x3 --only fixed --out census"
array=$(sbatch --parsable --array 0-1 --wrap "$census --shard \$SLURM_ARRAY_TASK_ID/2")
sbatch --wait --dependency "afterany:$array" --wrap "find census -name certificate.json >by-shards && $census"
test "$(wc -l <by-shards)" -eq "$(wc -l <census/census.jsonl)"
"$avoidsat" verify census | tail -n 1
echo "The trial passed."

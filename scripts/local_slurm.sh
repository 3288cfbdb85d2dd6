#!/usr/bin/env bash
# Check that a sharded build on Slurm gives the tables of a local build, byte for byte.
#
#     apt-get install --no-install-recommends slurmctld slurmd slurm-client munge iproute2
#     make setup EXTRA=slurm
#     sudo scripts/local_slurm.sh [CONFIG [SHARDS]]     # by default `sample`, in 3 shards a split
#
# Slurm runs in namespaces of its own. The only network there is loopback, which matters because srun
# listens on every address whatever the config says, and the kernel ends every process when the script ends.
set -euo pipefail

script=$(realpath "$0")
mathaudit=${MATHAUDIT:-$(dirname "$script")/../.venv/bin/mathaudit}
PATH=$PATH:/usr/sbin

fail() {
    echo "$1" >&2
    exit "${2:-1}"
}

wait_for() {
    for _ in {1..100}; do
        "${@:2}" && return
        sleep 0.3
    done
    tail -n 20 "$work"/*.log >&2
    fail "$1 did not start."
}

node_is_idle() {
    [ "$(sinfo --noheader --format %T 2>/dev/null)" = idle ]
}

start_slurm() {
    ip link set lo up
    # With 127.0.0.1 alone, glibc takes IPv4 to be absent and resolves no name for Slurm.
    ip address add 127.0.0.2/8 dev lo
    hostname localhost

    # These mounts are seen here alone. SLURM_CONF would not do: the executor hides it from srun.
    mkdir "$work"/{etc,state,spool}
    mount --bind "$work/etc" /etc/slurm
    mount -t tmpfs -o mode=755 tmpfs /run
    mkdir -m 755 /run/munge
    unset "${!SLURM_@}" "${!SBATCH_@}"

    mungekey --create --keyfile "$work/munge.key"
    munged --foreground --key-file "$work/munge.key" --seed-file "$work/munge.seed" &>"$work/munged.log" &
    wait_for munged test -S /run/munge/munge.socket.2

    cat >/etc/slurm/slurm.conf <<CONF
ClusterName=local
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
MinJobAge=86400
MpiDefault=none
MailProg=/bin/true
$(slurmd -C | head -n 1) NodeAddr=127.0.0.1
PartitionName=local Nodes=ALL Default=YES
CONF
    slurmctld -D &>"$work/slurmctld.log" &
    slurmd -D &>"$work/slurmd.log" &
    wait_for Slurm node_is_idle
}

build_on_slurm() {
    # This Slurm keeps no accounts, so it has no sacct to ask.
    "$mathaudit" run --configfile "$config" --directory "$work/slurm" --profile slurm \
        --config "keys={shards: $shards}" --slurm-status-command squeue \
        --slurm-init-seconds-before-status-checks 1 --seconds-between-status-checks 1
    completed=$(squeue --noheader --states COMPLETED --format %i | wc -l)
    [ "$completed" -gt 0 ] || fail "Slurm ran no job."
    echo "Slurm lists $completed completed jobs."
}

if [ "${1:-}" = --in-namespaces ]; then
    config=$2 shards=$3 work=$4
    start_slurm
    build_on_slurm
    exit
fi

config=${1:-sample} shards=${2:-3}
[[ $config != -* && $shards =~ ^[1-9][0-9]*$ && $# -le 2 ]] || fail "Usage: $0 [CONFIG [SHARDS]]" 2
[ "$EUID" = 0 ] || fail "Run this as root: slurmd and the namespaces need it." 2
for program in "$mathaudit" slurmctld slurmd sbatch munged ip unshare; do
    command -v "$program" >/dev/null || fail "$program is missing: see the top of $0." 2
done

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT

"$mathaudit" run --configfile "$config" --directory "$work/local"
results=$(echo "$work"/local/results/*/)
name=$(basename "$results")

# There is no network inside, so the local build's raw files serve as the mirror.
MATHAUDIT_MIRROR=$results/raw setpriv --pdeathsig KILL \
    unshare --net --uts --pid --mount-proc --kill-child "$script" --in-namespaces "$config" "$shards" "$work"

diff --recursive --brief "$results/tables" "$work/slurm/results/$name/tables" || fail "The tables differ."
echo "All $(find "$results/tables" -type f | wc -l) table files of $name are the same on Slurm, in $shards shards a split."

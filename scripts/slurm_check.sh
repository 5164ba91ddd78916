#!/bin/bash
# Runs a small workflow on a real single-node Slurm, and checks that its tables equal a local run's.
#
# Needs root on Debian 12, and `make setup`. It installs nothing: Slurm is unpacked into a temporary folder, and
# runs in a network namespace that has only a loopback.
set -euo pipefail

home=$(cd "$(dirname "$0")/.." && pwd)
ebrl=${EBRL:-$home/.venv/bin/ebrl}

unpack_slurm() {
    mkdir -p "$work/packages/partial"
    apt-get install --download-only --reinstall --no-install-recommends --yes -qq \
        -o Dir::Cache::archives="$work/packages" -o APT::Sandbox::User=root \
        slurmctld slurmd slurm-client slurm-wlm-basic-plugins munge libmunge2 > /dev/null
    for package in "$work"/packages/*.deb; do dpkg -x "$package" "$work/unpacked"; done
}

configure_slurm() {
    local libraries
    libraries=$(echo "$work"/unpacked/usr/lib/*-linux-gnu)
    export SLURM_CONF=$work/slurm.conf LD_LIBRARY_PATH=$libraries:$libraries/slurm-wlm
    export PATH=$work/bin:$work/unpacked/usr/bin:$work/unpacked/usr/sbin:$PATH
    mkdir "$work"/{bin,state,spool}
    cat > "$SLURM_CONF" <<END
ClusterName=check
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
SlurmdUser=root
PluginDir=$libraries/slurm-wlm
MailProg=/bin/true
AuthType=auth/munge
AuthInfo=socket=$work/munge.sock
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MinJobAge=3600
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=localhost Default=YES State=UP
END
    # SLURM_CONF does not reach the srun within a job.
    printf '#!/bin/sh\nSLURM_CONF=%q exec %q "$@"\n' "$SLURM_CONF" "$work/unpacked/usr/bin/srun" > "$work/bin/srun"
    chmod +x "$work/bin/srun"
}

wait_until() {
    for _ in {1..60}; do "$@" && return; sleep 1; done
    echo "Slurm did not start:" >&2
    tail "$work"/*.log >&2
    return 1
}

node_is_idle() { [[ $(sinfo --noheader --format %t 2> /dev/null) == idle ]]; }

start_slurm() {
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # getaddrinfo wants an address besides 127.0.0.1
    trap 'scancel --user root; kill $(jobs -p); wait' EXIT
    mungekey --create --keyfile "$work/munge.key"
    munged --foreground --key-file="$work/munge.key" --socket="$work/munge.sock" \
        --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" &> "$work/munge.log" &
    wait_until test -S "$work/munge.sock"
    slurmctld-wlm -D &> "$work/slurmctld.log" &
    slurmd-wlm -D -N localhost -d "$work/unpacked/usr/sbin/slurmstepd-wlm" &> "$work/slurmd.log" &
    wait_until node_is_idle
}

run_workflow() {
    mkdir "$work/$1" && cd "$work/$1" && shift
    "$ebrl" reproduce results/quick/paper_tables/final_performance.csv --quick "$@" \
        --config experiments=gridworld algorithms='[enatdac,esarsa]'
}

if [[ ${1:-} != --in-namespace ]]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    chmod 755 "$work" # munged insists
    unpack_slurm
    unshare --net "$BASH" "$0" --in-namespace "$work"
    exit
fi

work=$2
configure_slurm
start_slurm
run_workflow local --cores 1 --quiet all
# This Slurm has no accounting database, and its jobs are short.
run_workflow cluster --slurm --slurm-no-account --slurm-status-command squeue \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2

squeue --states all --Format JobID:6,State:12,TimeLimit:12,MinMemory:12,Comment:60
[[ $(squeue --noheader --states completed | wc -l) == 4 ]] || { echo "Expected 4 Slurm jobs." >&2; exit 1; }
diff --recursive --report-identical-files "$work"/{local,cluster}/results/quick/paper_tables
echo "Slurm's tables equal the local run's."

#!/usr/bin/env bash
# Starts a one-node Slurm, runs a command against it, and stops it again.
#
#   sudo scripts/with-slurm.sh COMMAND...
#
# It needs root, and Debian's slurm-wlm, munge and iproute2. The daemons get a network namespace with nothing but
# loopback, and keep their key, settings and state in a temporary folder, so an installed Slurm is left alone.
set -euo pipefail

if (($# == 0)); then
  echo "usage: $0 COMMAND..." >&2
  exit 2
fi
if [[ $1 != --in-namespace ]]; then
  exec unshare --net --uts -- "$0" --in-namespace "$@"
fi
shift
hostname localhost
ip link set lo up
# Slurm's look-ups give no IPv4 address on a host that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
stop() {
  local status=$?
  timeout 10 scancel --me 2>/dev/null || true
  for _ in {1..50}; do
    if [[ -z $(timeout 2 squeue --noheader 2>/dev/null) ]]; then break; fi
    sleep 0.2
  done
  for daemon in "${daemons[@]}"; do
    kill "$daemon" 2>/dev/null || true
    wait "$daemon" || true
  done
  if ((status != 0)); then tail -n 15 "$state"/*.log >&2 || true; fi
  rm -r "$state"
}
export SLURM_CONF=$state/slurm.conf
trap stop EXIT

# Daemons are stopped in the reverse order.
start() {
  "$@" >"$state/$1.log" 2>&1 &
  daemons=($! "${daemons[@]}")
}

await() {
  for _ in {1..100}; do
    if "$@"; then return; fi
    sleep 0.2
  done
  echo "$0: gave up waiting for: $*" >&2
  exit 1
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

mkdir "$state/controller" "$state/node"
cat >"$SLURM_CONF" <<END
ClusterName=dlx
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
# A requeued job waits for its credential to expire.
AuthInfo=socket=$state/munge.socket,cred_expire=10
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
# A low limit lets a few shards outnumber the tasks of an array.
MaxArraySize=3
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
END

mungekey --create --keyfile="$state/munge.key"
start munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munged.pid" --seed-file="$state/munged.seed"
await test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D -N localhost
await node_is_idle
"$@"

#!/usr/bin/env bash
# Runs a count or a polynomial as a Slurm job array, and merges the shards when all are done.
#
#   slurm-count.sh FOLDER SHARDS [SBATCH_OPTION...] -- DLX_ARGUMENT...
#   slurm-count.sh q22 256 --time=4:00:00 --cpus-per-task=8 -- queens 22 --count
#
# FOLDER, on a file system that all nodes share, gets the checkpoints, the logs and result.txt.
# Submitting the same command again resumes it. The variable DLX names the program, if that is not `dlx`.
set -euo pipefail
dlx=${DLX:-dlx}

submit() {
  if (($# < 4)) || [[ ! $2 =~ ^[1-9][0-9]*$ || " $* " != *" -- "* ]]; then
    echo "usage: $0 FOLDER SHARDS [SBATCH_OPTION...] -- DLX_ARGUMENT..." >&2
    exit 2
  fi
  local folder=$1 shards=$2 options=() tasks array
  shift 2
  while [[ $1 != -- ]]; do options+=("$1") && shift; done
  shift
  mkdir -p -- "$folder"
  # If this run fails, an earlier one's result must not pass for its answer.
  rm -f -- "$folder/result.txt"
  tasks=$(most_tasks)
  if ((shards > tasks)); then
    echo "MaxArraySize allows $tasks tasks here, so each does several of the $shards shards in turn." >&2
  else
    tasks=$shards
  fi
  # Of two options the later wins, so the user's override the defaults.
  array=$(sbatch --parsable --job-name=dlx --array="1-$tasks" --signal=B:USR1@120 --requeue \
    --open-mode=append --output="$folder/shard-%a.log" "${options[@]}" \
    "$0" --run-task "$folder" "$shards" "$tasks" "$@")
  # The merge is an array of one task, which overrides the user's --array however that is spelled.
  sbatch --job-name=dlx-merge "${options[@]}" --array=1 --dependency="afterok:${array%%;*}" \
    --kill-on-invalid-dep=yes --output="$folder/merge.log" "$0" --run-merge "$folder"
}

# Tasks are numbered from 1, and their numbers must be below MaxArraySize, which is 1001 by default.
most_tasks() {
  local size
  size=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }') || true
  echo $((${size:-1001} - 1))
}

# Task I of T does the shards I, I + T, I + 2T and so on, until one fails or is stopped.
run_task() {
  local folder=$1 shards=$2 tasks=$3 index child before signal='' status=0
  shift 3
  # Slurm sends USR1 when the time is nearly up, and TERM when it cancels or preempts the job.
  trap 'signal=USR1' USR1
  trap 'signal=TERM' TERM
  before=$(work_state "$folder" "$shards" "$tasks")
  export DLX_MEMORY=${DLX_MEMORY:-$(task_memory)}
  for ((index = SLURM_ARRAY_TASK_ID; index <= shards && status == 0; index += tasks)); do
    "$dlx" "$@" --shard "$index/$shards" --checkpoint "$folder/shard-$index.json" \
      --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" --progress 10m &
    child=$!
    # A signal ends the wait early, and bash may then lose the status, so the signal alone decides.
    [[ $signal ]] || wait "$child" || status=$?
    if [[ $signal ]]; then status=3; fi
  done
  if [[ $signal ]]; then
    # On SIGTERM, dlx saves its checkpoint and ends.
    while kill -TERM "${child-}" 2>/dev/null; do sleep 0.1 || true; done
  fi
  if [[ $signal == USR1 ]]; then
    if [[ $(work_state "$folder" "$shards" "$tasks") == "$before" ]]; then
      echo "This task made no progress within its time limit, so it is not requeued. Give it a longer --time." >&2
      exit 3
    fi
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
  fi
  exit "$status"
}

# A checksum of the work that this task's checkpoints hold. Threads hand their unfinished units back in any order, so
# the units are sorted, and the checkpoint's own checksum is left out.
work_state() {
  local index
  for ((index = SLURM_ARRAY_TASK_ID; index <= $2; index += $3)); do cat -- "$1/shard-$index.json" 2>/dev/null || true; done |
    sed 's/"checksum":"[^"]*"}*//' | tr '[' '\n' | tr -d '],' | sort | cksum
}

# Half of the memory that the task asked for, or else of the share of the node's memory that its CPUs are. Tasks share
# a node, and only some clusters tell them their limits through control groups.
task_memory() {
  local cpus=${SLURM_CPUS_ON_NODE:-1} all
  if ((${SLURM_MEM_PER_NODE:-0} > 0)); then
    echo "$((SLURM_MEM_PER_NODE / 2))MiB"
  elif ((${SLURM_MEM_PER_CPU:-0} > 0)); then
    echo "$((SLURM_MEM_PER_CPU * cpus / 2))MiB"
  else
    all=$(getconf _NPROCESSORS_ONLN)
    awk -v cpus="$cpus" -v all="$all" 'BEGIN { printf "%.3f%%\n", 50 * (cpus < all ? cpus / all : 1) }'
  fi
}

run_merge() {
  # The names of many shards would not fit one command line.
  printf '%s\0' "$1"/shard-*.json | xargs -0 cat -- | "$dlx" merge >"$1/result.tmp"
  mv -- "$1/result.tmp" "$1/result.txt"
}

case ${1-} in
  --run-task) run_task "${@:2}" ;;
  --run-merge) run_merge "$2" ;;
  *) submit "$@" ;;
esac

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
  local folder=$1 shards=$2 options=() array
  shift 2
  while [[ $1 != -- ]]; do options+=("$1") && shift; done
  shift
  mkdir -p -- "$folder"
  # The user's options override the defaults before them.
  array=$(sbatch --parsable --job-name=dlx --array="1-$shards" --signal=B:USR1@120 --requeue \
    --open-mode=append --output="$folder/shard-%a.log" "${options[@]}" \
    "$0" --run-shard "$folder" "$shards" "$@")
  sbatch --job-name=dlx-merge "${options[@]}" --dependency="afterok:${array%%;*}" \
    --kill-on-invalid-dep=yes --output="$folder/merge.log" "$0" --run-merge "$folder"
}

run_shard() {
  local folder=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID is_warned=false status=0
  shift 2
  "$dlx" "$@" --shard "$index/$shards" --checkpoint "$folder/shard-$index.json" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --progress 10m &
  local child=$!
  # The time is nearly up. On SIGTERM, dlx saves its checkpoint and ends with status 3.
  trap 'is_warned=true; kill -TERM "$child" 2>/dev/null || true' USR1
  # When Slurm cancels or preempts the job, dlx gets that signal too: let it finish saving.
  trap : TERM
  # A signal ends a wait early.
  while kill -0 "$child" 2>/dev/null; do wait "$child" || true; done
  wait "$child" || status=$?
  if $is_warned && ((status == 3)); then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$index"
  fi
  exit "$status"
}

run_merge() {
  "$dlx" merge "$1"/shard-*.json >"$1/result.tmp"
  mv -- "$1/result.tmp" "$1/result.txt"
}

case ${1-} in
  --run-shard) run_shard "${@:2}" ;;
  --run-merge) run_merge "$2" ;;
  *) submit "$@" ;;
esac

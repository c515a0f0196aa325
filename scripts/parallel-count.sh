#!/usr/bin/env bash
# Runs a count or a polynomial in shards under GNU parallel, and prints the merged result.
#
#   parallel-count.sh FOLDER SHARDS DLX_ARGUMENT...
#   parallel-count.sh q19 64 queens 19 --count
#
# FOLDER gets the checkpoints, so the same command resumes. The variable DLX names the program, if that is not `dlx`,
# and PARALLEL holds further options for parallel.
set -euo pipefail
dlx=${DLX:-dlx}

if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 FOLDER SHARDS DLX_ARGUMENT..." >&2
  exit 2
fi
folder=$1 shards=$2
shift 2
mkdir -p -- "$folder"
# The shards that run at once share the memory that one run would take by default. Only parallel knows how many do.
# shellcheck disable=SC2016
share='{= $_ = sprintf "%.3f%%", 50 / ::min($Global::max_jobs_running || '$shards', '$shards') =}'
seq "$shards" | parallel --quote --halt soon,fail=1 \
  env "DLX_MEMORY=${DLX_MEMORY:-$share}" "$dlx" "$@" --threads 1 --shard "{}/$shards" --checkpoint "$folder/shard-{}.json" >/dev/null
# The names of many shards would not fit one command line.
printf '%s\0' "$folder"/shard-*.json | xargs -0 cat -- | "$dlx" merge

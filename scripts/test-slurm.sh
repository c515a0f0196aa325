#!/usr/bin/env bash
# Takes slurm-count.sh through a warning signal, a requeue, a task of two shards and the merge, on a real Slurm:
#
#   sudo DLX=target/release/dlx scripts/with-slurm.sh scripts/test-slurm.sh
set -euo pipefail
folder=$(mktemp -d)
trap 'tail -n 12 "$folder"/*.log; rm -r "$folder"' EXIT

"$(dirname "$0")/slurm-count.sh" "$folder" 3 --time=10 --exclusive --array=1-2%1 -- queens 18 --count --stats
until [[ -e $folder/shard-1.json || -z $(squeue --noheader) ]]; do sleep 0.05; done
# The signal that Slurm sends before the time limit, without the wait.
array=$(squeue --noheader --name=dlx --format=%F | sort -u)
scancel --batch --signal=USR1 "${array}_1"
while [[ -n $(squeue --noheader) ]]; do sleep 1; done

grep -q 'saved to' "$folder/shard-1.log"
grep -q 'resuming from' "$folder/shard-1.log"
grep -q 'threads: 2' "$folder/shard-1.log"
grep -q 'shard 3/3' "$folder/shard-1.log"
test "$(cat "$folder/result.txt")" = 666090624
echo "The requeued shard resumed, and the merged count is right."

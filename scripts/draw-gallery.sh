#!/usr/bin/env bash
# Draws the pictures of docs/gallery.md and docs/modelling.md. DLX names the binary.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p docs/gallery

draw() {
  "${DLX:-dlx}" puzzle "examples/$1.toml" --svg "docs/gallery/$2.svg" --quiet "${@:3}" >/dev/null
}

for file in examples/*.toml; do
  name=$(basename "$file" .toml)
  flags=()
  case $name in
    assignment) flags=(--cheapest) ;;
    balanced-square) flags=(--generate --seed 1) ;;
  esac
  draw "$name" "$name" ${flags[@]+"${flags[@]}"}
  if grep -qF "gallery/$name-unsolved.svg" docs/gallery.md; then
    draw "$name" "$name-unsolved" --unsolved ${flags[@]+"${flags[@]}"}
  fi
done

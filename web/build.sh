#!/usr/bin/env bash
# Builds the page in web/dist. It needs Rust and Node. Usage: web/build.sh [web|web-test]
set -euo pipefail
cd "$(dirname "$0")/.."

profile=${1:-web}
most_compressed_bytes=2000000
# A browser may close a tab that takes more memory, and the visitor would get no message.
memory_bytes=$((1 << 30))
# The solver is tested with the stack of a main thread on Linux.
stack_bytes=$((8 << 20))

# These wait for downloads at other times than the solver does, so they run beside it.
npm ci --prefix web --silent &
packages=$!
cargo build --quiet --locked --package dlx-bindgen --features tool &
tool=$!
bindgen=${CARGO_TARGET_DIR:-target}/debug/dlx-bindgen

source scripts/wasm-toolchain.sh
cargo rustc --quiet --locked --package dlx-web --target "$platform" --profile "$profile" --crate-type cdylib -- \
  -C link-arg=--max-memory=$memory_bytes -C link-arg=-zstack-size=$stack_bytes
wait $packages
wait $tool
"$bindgen" "${CARGO_TARGET_DIR:-target}/$platform/$profile/dlx_web.wasm" web/wasm
(cd web && npx vite build --logLevel warn)

bytes=$(($(find web/dist -type f -exec gzip -c {} + | wc -c)))
echo "web/dist has $bytes bytes when compressed. Serve it with: npm --prefix web run serve"
if [[ $profile == web ]] && ((bytes > most_compressed_bytes)); then
  echo "$0: the page is over its limit of $most_compressed_bytes bytes" >&2
  exit 1
fi

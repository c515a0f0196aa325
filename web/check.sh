#!/usr/bin/env bash
# Builds the page with little optimisation, lints it, and tests it in headless Chromium. CHROMIUM names the browser.
# Without one, it installs Debian's.
set -euo pipefail
cd "$(dirname "$0")"

find_browser() {
  command -v "${CHROMIUM:-chromium}" || command -v chromium-browser || command -v google-chrome
}

install_browser() {
  apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core
}

{ find_browser || install_browser; } >/dev/null &
browser=$!
# Nothing else compiles the libraries for a browser, so their warnings count here.
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-D warnings" ./build.sh web-test
npx oxlint --deny-warnings
npx tsc
wait $browser
CHROMIUM=$(find_browser) npx playwright test "$@"

#!/usr/bin/env bash
# Builds the Python package's wheel, installs it in a venv under the target folder, and runs its tests there.
# Any arguments go to pytest. The wheel is not optimised, which saves more time than the tests lose.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=(maturin==1.17.1 mypy==2.5.0 numpy==2.2.6 pytest==9.2.0 scipy==1.15.3)
venv=${CARGO_TARGET_DIR:-target}/wheel-checks
if [[ $(cat "$venv/installed" 2>/dev/null) != "${tools[*]}" ]]; then
  # Debian's Python comes without venv.
  python3 -c 'import ensurepip' 2>/dev/null || { apt-get update -qq && apt-get install -y -qq python3-venv; }
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile "${tools[@]}"
  echo "${tools[*]}" >"$venv/installed"
fi

rm -rf "$venv/wheels"
CARGO_PROFILE_DEV_OPT_LEVEL=0 "$venv/bin/maturin" build --quiet --profile dev --manifest-path crates/python/Cargo.toml --out "$venv/wheels"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-index --force-reinstall "$venv"/wheels/*.whl

(cd "$venv" && bin/python -m mypy.stubtest --concise --allowlist <(echo dlx_solver._native.__all__) dlx_solver._native)
"$venv/bin/pytest" --quiet -p no:cacheprovider crates/python/tests "$@"

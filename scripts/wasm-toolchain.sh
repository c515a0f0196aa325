# shellcheck shell=bash
# Puts a Rust that builds for a browser on the PATH. Source it from the root of the repository.
#
# It uses the toolchain on the PATH if that has the WebAssembly target, or if rustup can add the target. Otherwise it
# installs a toolchain from conda-forge with micromamba, under the target folder.

platform=wasm32-unknown-unknown
conda_version=1.96

# Whether the given compiler has the platform's standard library.
has_platform() {
  local folder
  folder=$("$1" --print target-libdir --target "$platform" 2>/dev/null) && compgen -G "$folder/libstd-*" >/dev/null
}

# Where rustup cannot reach its server, the time limit ends its retries. macOS has no `timeout`.
add_platform() {
  local limit=
  command -v rustup >/dev/null || return
  if command -v timeout >/dev/null; then limit="timeout 30"; fi
  $limit rustup target add "$platform" && has_platform rustc
}

use_conda_toolchain() {
  local folder=${CARGO_TARGET_DIR:-target}/wasm-$conda_version
  [[ $folder == /* ]] || folder=$PWD/$folder
  if ! has_platform "$folder/toolchain/bin/rustc"; then
    if ! command -v micromamba >/dev/null; then
      echo "$0: Rust lacks the target $platform. Add it with rustup, or install micromamba." >&2
      exit 1
    fi
    rm -rf "$folder/toolchain" # An interrupted installation may have left part of one.
    micromamba create --quiet --yes --prefix "$folder/toolchain" -c conda-forge \
      "rust=$conda_version" "rust-std-$platform=$conda_version"
  fi
  # Two compilers that shared a target folder would rebuild each other's output.
  export PATH=$folder/toolchain/bin:$PATH CARGO_TARGET_DIR=$folder/target
}

has_platform rustc || add_platform || use_conda_toolchain

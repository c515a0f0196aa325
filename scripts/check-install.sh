#!/usr/bin/env bash
# Installs the working tree in each way that a user can, outside the checkout, and runs each one's main job.
# It also checks that the libraries keep their released API, and installs cargo-semver-checks for that if it is missing.
#
# The builds are unoptimised, and share one temporary target folder. `cargo package --workspace` needs Rust 1.90.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0

libraries=(dlx-core dlx-grid dlx-chessboard dlx-puzzles dlx-query dlx-render)
released_commit=30f31da
released_libraries=(dlx-core dlx-chessboard dlx-puzzles)

expect() {
  local expected=$1 output
  output=$("${@:2}")
  if [[ $output != "$expected" ]]; then
    echo "$0: '${*:2}' printed '$output', not '$expected'" >&2
    exit 1
  fi
}

check_program() {
  expect 92 "$1" queens 8 --count
  expect 2 "$1" tile 3x20 pentominoes --count --up-to-symmetry
  expect $'a b\nc' "$1" solve <<<$'a b c\na b\nb c\nc'
  "$1" man --into man
  test -s man/dlx.1
  rm -r man
}

# The first Rust example in a package's README, as a new crate that depends on that package alone.
check_library() {
  local crate=uses-$1 example
  example=$(awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside && !/^Ok::</' \
    "unpacked/$1/README.md")
  test -n "$example"
  [[ $example == *"fn main"* ]] || example="fn main() -> Result<(), Box<dyn std::error::Error>> { $example"$'\n'"Ok(()) }"
  cargo new --quiet --vcs none "$crate"
  echo "$1 = \"*\"" >>"$crate/Cargo.toml"
  echo "$example" >"$crate/src/main.rs"
  cp repository/Cargo.lock "$crate"
  (cd "$crate" && cargo run --quiet --config "$work/unpacked.toml" >/dev/null)
}

# The tool would otherwise infer the kind of release from the version numbers, and allow any change after a step such
# as 0.1 to 0.2. Declaring a minor release makes every breaking change an error, whatever the numbers are.
check_released_api() {
  cargo semver-checks --version >/dev/null 2>&1 || cargo install --quiet --locked cargo-semver-checks
  (cd "$checkout" && cargo semver-checks --baseline-rev "$released_commit" --release-type minor --all-features \
    "${released_libraries[@]/#/--package=}")
}

# A repository of its own holds the uncommitted changes too.
cd "$work"
mkdir repository unpacked
tar -C "$checkout" --exclude=.git --exclude=target -cf - . | tar -C repository -xf -
git -C repository init --quiet
git -C repository add --all
git -C repository -c user.name=check -c user.email=check@localhost commit --quiet --message=Snapshot

echo "Installing from a git URL"
cargo install --quiet --debug --locked --root from-git --git "file://$work/repository" dlx-cli
check_program from-git/bin/dlx

echo "Installing from the packaged crates"
(cd repository && cargo package --quiet --locked --workspace --no-verify)
for package in dlx-cli "${libraries[@]}"; do
  mkdir "unpacked/$package"
  tar -C "unpacked/$package" --strip-components=1 -xzf target/package/"$package"-*.crate
  for file in README.md LICENSE-MIT LICENSE-APACHE; do test -s "unpacked/$package/$file"; done
  # The unpacked libraries stand in for the registry.
  [[ $package == dlx-cli ]] || echo "patch.crates-io.$package.path = \"$work/unpacked/$package\"" >>unpacked.toml
done
cargo install --quiet --debug --config unpacked.toml --root from-packages --path unpacked/dlx-cli
check_program from-packages/bin/dlx

for package in "${libraries[@]}"; do
  echo "Running a new crate that depends on $package alone"
  check_library "$package"
done

echo "Comparing the libraries' API with that of $released_commit"
check_released_api
echo "Every installation works, and the released API is intact."

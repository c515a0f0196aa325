#!/usr/bin/env bash
# Installs the working tree in each way that a user can, outside the checkout, and runs each one's main job.
# It also runs the Rust examples of the released manual against today's libraries.
#
# The builds are unoptimised, and share one temporary target folder. `cargo package --workspace` needs Rust 1.90.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=0

libraries=(dlx-core dlx-grid dlx-chessboard dlx-puzzles dlx-query dlx-render)
released_commit=133b8e9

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

# The steps of CHANGELOG.md that the released examples need. A break that has no step here fails the check.
upgrade() {
  sed -E -e 's/^(use dlx_query::\{.*)Gallery, (.*)/\1\2 use dlx_render::Gallery;/' \
    -e 's/^(use dlx_query::\{.*)Printer, (.*)Style, (.*)/\1\2\3 use dlx_render::{Printer, Style};/' \
    -e 's/println!\("\{solution\}"\)/println!("{}", dlx_render::text(solution))/'
}

# Every Rust example in the released manual, as a doctest of a new crate that depends on today's libraries. The manual is
# the Markdown pages and the module docs, which are read from git, so editing an example cannot hide a break.
check_released_manual() {
  local crate=released-manual file page number=0
  cargo new --quiet --vcs none --lib "$crate"
  printf '%s = "*"\n' "${libraries[@]}" >>"$crate/Cargo.toml"
  : >"$crate/src/lib.rs"
  for file in $(git -C "$checkout" grep -l -e '^```rust' -e '^//! ```$' "$released_commit" -- '*.md' 'crates/*.rs'); do
    page=$(tr ':/' '--' <<<"$file").md
    git -C "$checkout" show "$file" | if [[ $file == *.rs ]]; then sed -nE 's|^//! ?||p'; else cat; fi |
      upgrade >"$crate/src/$page"
    echo "#[doc = include_str!(\"$page\")] pub mod page_$((++number)) {}" >>"$crate/src/lib.rs"
  done
  # A shallow clone lacks the released commit, and would otherwise pass with no example.
  test "$number" -gt 0
  cp repository/Cargo.lock "$crate"
  (cd "$crate" && cargo test --quiet --doc --config "$work/unpacked.toml")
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

echo "Running the Rust examples of the manual of $released_commit"
check_released_manual
echo "Every installation works, and so does every example of the released manual."

//! Runs the generator of the benchmarks' instances.

use std::path::{Path, PathBuf};
use std::process::Command;

const GENERATOR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/instances/instances.py");

/// Writes the instance into `folder`, and returns its path.
pub fn generate(name: &str, folder: &Path) -> PathBuf {
    let status = Command::new("python3").arg(GENERATOR).arg(folder).arg(name).status();
    assert!(
        status.expect("python3, which generates the instances").success(),
        "no instance {name}"
    );
    folder.join(format!("{name}.dlx"))
}

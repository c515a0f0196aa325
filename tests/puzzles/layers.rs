//! The modules of `dlx-puzzles` form layers, so no two of them import each other.

use std::fs;
use std::path::Path;

/// Each module may import only those before it.
const LAYERS: &str = "error counts fault limit run need regions rule kind stock links constraint puzzle resolve model \
                      obstacle blocks quick most demands why placement symmetry clues file generate exchange sudoku";

/// The code of a module and its submodules, without comments and tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text =
        if path.ends_with("tests.rs") { String::new() } else { fs::read_to_string(path).unwrap() };
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_module_imports_only_earlier_ones() {
    let layers = Vec::from_iter(LAYERS.split_whitespace());
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/puzzles/src");
    for path in fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let allowed = &layers[..=layers.iter().position(|&layer| layer == module).expect(module)];
        for rest in code(&path).split("crate::").skip(1) {
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next(),
                None => rest.split([':', ';']).next(),
            };
            for name in names.unwrap().split(',') {
                assert!(allowed.contains(&name.trim()), "{module} imports {name}");
            }
        }
    }
}

//! Reads the crate's sources, and checks that imports point one way.

use std::fs;
use std::path::Path;

/// Each module, and what it may import besides `base`. A module only names those before it.
const LAYERS: &[(&str, &str)] = &[
    ("base", ""),
    ("matrix", ""),
    ("model", "matrix"),
    ("text", "matrix model"),
    ("workload", "matrix model"),
    ("links", "matrix model"),
    ("engine", "matrix links"),
    ("schedule", "matrix engine"),
    ("solve::symmetry", "matrix model engine schedule"),
    ("solve::first", "matrix engine schedule solve::symmetry"),
    ("solve::cheapest", "matrix engine schedule solve::first"),
    ("solve::clues", "matrix engine schedule solve::first"),
    ("solve::connected", "matrix engine schedule"),
    ("solve::counting", "matrix engine schedule solve::symmetry solve::first"),
    ("solve::estimate", "matrix engine schedule solve::symmetry solve::counting"),
    ("search", "matrix model workload engine schedule solve"),
];

fn is_within(path: &str, module: &str) -> bool {
    format!("{path}::").starts_with(&format!("{module}::"))
}

/// Every path outside comments, with groups such as `a::{b, c}` spelled out.
fn paths(source: &str) -> Vec<String> {
    let code: Vec<_> = source.lines().filter_map(|line| line.split("//").next()).collect();
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![String::new()], String::new());
    for character in code.join("\n").chars() {
        if character.is_alphanumeric() || "_:".contains(character) {
            path.push(character);
            continue;
        }
        let whole = prefixes[prefixes.len() - 1].clone() + &path;
        match character {
            '{' if path.ends_with("::") => prefixes.push(whole),
            _ if !path.is_empty() => paths.push(whole),
            _ => {}
        }
        if character == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
        path.clear();
    }
    paths
}

/// The paths in the `source` of `module` that the layers forbid.
fn forbidden(module: &str, source: &str) -> Vec<String> {
    let layer = LAYERS.iter().find(|(layer, _)| is_within(module, layer));
    let (layer, below) = layer.unwrap_or_else(|| panic!("{module} is in no layer"));
    let exports = paths(include_str!("../src/lib.rs"));
    let resolve = |path: String| {
        let Some(path) = path.strip_prefix("crate::") else {
            let (rest, steps) =
                (path.trim_start_matches("super::"), path.matches("super::").count());
            let parent = module.rsplitn(steps + 1, "::").nth(steps).unwrap_or("");
            return (steps > 0).then(|| format!("{parent}::{rest}").trim_matches(':').to_owned());
        };
        Some(path.to_owned())
    };
    let through_exports = |path: String| {
        let name = format!("::{}", path.split("::").next().unwrap());
        exports.iter().find(|export| export.ends_with(&name)).cloned().unwrap_or(path)
    };
    let allowed = below.split_whitespace().chain([layer, "base"]);
    // In an inline module, the first `super` is the file's own module.
    let source = &source.replace("    use super::", "").replace("    pub use super::", "");
    let imports = paths(source).into_iter().filter_map(resolve).map(through_exports);
    imports.filter(|path| !allowed.clone().any(|module| is_within(path, module))).collect()
}

fn check_folder(folder: &Path, parent: &str) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = format!("{parent}::{name}");
        let module = module.trim_start_matches("::").trim_end_matches("::mod");
        if path.is_dir() && name != "tests" {
            check_folder(&path, module);
        } else if name != "tests" && !["lib", "solve"].contains(&module) {
            let imports = forbidden(module, &fs::read_to_string(&path).unwrap());
            assert!(imports.is_empty(), "{module} imports {imports:?}");
        }
    }
}

#[test]
fn imports_point_one_way() {
    check_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "");
    for (position, (layer, below)) in LAYERS.iter().enumerate() {
        let is_later =
            |module| LAYERS[position..].iter().any(|(later, _)| is_within(later, module));
        assert!(!below.split_whitespace().any(is_later), "{layer} may form a cycle");
    }
}

#[test]
fn an_import_against_the_layers_is_found() {
    let grouped = "use crate::{\n Count, schedule::{Job}, matrix::Unit };";
    assert_eq!(forbidden("engine::links", grouped), ["schedule::Job"]);
    assert_eq!(forbidden("model::problem", "crate::Search::new()"), ["search::Search"]);
    assert_eq!(forbidden("solve::symmetry", "use super::counting;"), ["solve::counting"]);
    assert_eq!(forbidden("base::count", "use super::super::Engine;"), ["engine::Engine"]);
}

//! Reads the crate's sources, and checks that imports point one way.

use std::fs;
use std::path::Path;

/// Each module, and what it may import besides `base`. A module only names those before it.
const LAYERS: &[(&str, &str)] = &[
    ("base", ""),
    ("instance", ""),
    ("model", "instance"),
    ("text", "instance model"),
    ("links", "instance model"),
    ("engine", "instance links"),
    ("workload", "instance model engine"),
    ("jobs", "instance engine"),
    ("symmetry", "instance model engine"),
    ("reduce", "instance engine symmetry"),
    ("plan::incumbents", "engine"),
    ("plan::listed", "instance engine jobs symmetry"),
    ("plan::findings", "instance engine plan::incumbents plan::listed"),
    ("plan::scheduler", "instance engine plan::findings"),
    ("plan::portfolio", "instance engine jobs plan::incumbents plan::findings plan::scheduler"),
    (
        "plan::solver",
        "instance engine reduce plan::incumbents plan::findings plan::scheduler plan::portfolio",
    ),
    (
        "plan::methods",
        "instance engine jobs symmetry plan::incumbents plan::listed plan::findings plan::scheduler \
         plan::portfolio plan::solver",
    ),
    ("plan::table", "instance engine plan::findings plan::solver plan::methods"),
    ("plan", "instance engine jobs symmetry"),
    ("search", "instance model workload engine jobs symmetry reduce plan"),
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
    // A visibility names a module without importing it.
    let source = &source.replace("pub(in crate::plan)", "");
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
        } else if name != "tests" && module != "lib" {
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
    let grouped = "use crate::{\n Count, jobs::{Job}, instance::Unit };";
    assert_eq!(forbidden("engine::links", grouped), ["jobs::Job"]);
    assert_eq!(forbidden("model::problem", "crate::Search::new()"), ["search::Search"]);
    assert_eq!(forbidden("symmetry", "use super::plan;"), ["plan"]);
    assert_eq!(forbidden("base::count", "use super::super::Engine;"), ["engine::Engine"]);
}

/// The crates above the core have no table of layers, but their modules must not form a cycle.
const OTHER_CRATES: [&str; 5] = ["grid", "chessboard", "puzzles", "query", "render"];

/// The sources of a module and of all its parts, each with the number of `super`s that lead to the root.
fn sources(module: &Path, depth: usize) -> Vec<(String, usize)> {
    if !module.is_dir() {
        let depth = depth - usize::from(module.ends_with("mod.rs"));
        return vec![(fs::read_to_string(module).unwrap(), depth)];
    }
    let parts = fs::read_dir(module).unwrap().map(|entry| entry.unwrap().path());
    parts
        .filter(|part| !part.ends_with("tests.rs"))
        .flat_map(|part| sources(&part, depth + 1))
        .collect()
}

/// Each module at the root of a crate, with the names at that root which it imports.
fn imports_of_modules(folder: &Path) -> Vec<(String, Vec<String>)> {
    let exports = paths(&fs::read_to_string(folder.join("lib.rs")).unwrap());
    let first = |path: &str| path.split("::").next().unwrap().to_owned();
    let imported = |path: &str, depth: usize| {
        let root = "super::".repeat(depth);
        let name = first(path.strip_prefix("crate::").or(path.strip_prefix(&root))?);
        let export = exports.iter().find(|export| export.ends_with(&format!("::{name}")));
        Some(export.map_or(name, |export| first(export)))
    };
    let modules = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let with_imports = |module: std::path::PathBuf| {
        let mut imports = Vec::new();
        for (source, depth) in sources(&module, 1) {
            // In an inline module, the first `super` is the file's own module.
            let paths = paths(&source.replace("    use super::", ""));
            imports.extend(paths.iter().filter_map(|path| imported(path, depth)));
        }
        (module.file_stem().unwrap().to_str().unwrap().to_owned(), imports)
    };
    modules.filter(|module| !module.ends_with("lib.rs")).map(with_imports).collect()
}

/// The modules that are on a cycle or import one, which are left once all others are peeled off.
fn tangled(mut modules: Vec<(String, Vec<String>)>) -> Vec<String> {
    loop {
        let names = Vec::from_iter(modules.iter().map(|(name, _)| name.clone()));
        modules.retain(|(name, imports)| imports.iter().any(|of| of != name && names.contains(of)));
        if modules.len() == names.len() {
            return names;
        }
    }
}

#[test]
fn the_modules_of_the_other_crates_form_no_cycle() {
    for name in OTHER_CRATES {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name).join("src");
        let mut modules = imports_of_modules(&folder);
        assert_eq!(tangled(modules.clone()), [""; 0], "in {name}");
        // An import that goes back along a real one must be noticed.
        let position = |name: &String| modules.iter().position(|(module, _)| module == name);
        let (user, used) = (modules.iter())
            .find_map(|(user, imports)| {
                Some((user.clone(), imports.iter().filter(|of| *of != user).find_map(position)?))
            })
            .unwrap();
        modules[used].1.push(user.clone());
        assert!(tangled(modules).contains(&user), "in {name}");
    }
}

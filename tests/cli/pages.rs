//! What the pages of the manual name exists: links, files, benchmarks, commands and flags.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{commands, flags, flags_of};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The READMEs and the pages in docs/, each with its text.
pub fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(ROOT);
    let entries =
        |folder| fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let readmes = entries("crates").chain([root.into()]).map(|folder| folder.join("README.md"));
    let paths = entries("docs").chain(readmes.filter(|readme| readme.exists()));
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), read(&path))).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The text outside fenced blocks.
fn prose(text: &str) -> String {
    text.split("```").step_by(2).collect()
}

/// Each code span, and each line of the blocks of shell commands that are too slow to run in a test.
fn code(text: &str) -> Vec<String> {
    let blocks =
        text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("sh\n"));
    let prose = prose(text);
    let spans = prose.split('`').skip(1).step_by(2);
    spans.chain(blocks.flat_map(str::lines)).map(Into::into).collect()
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

#[test]
fn links_lead_somewhere() {
    for (page, text) in pages() {
        let prose = prose(&text);
        let links = prose.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section = || {
                read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(target.exists() && (section.is_empty() || has_section()), "{page:?}: {link}");
        }
    }
}

/// `a/{b,c}.rs` stands for two paths.
fn expand(pattern: &str) -> Vec<String> {
    let Some((start, rest)) = pattern.split_once('{') else { return vec![pattern.into()] };
    let (choices, end) = rest.split_once('}').unwrap();
    choices.split(',').flat_map(|choice| expand(&format!("{start}{choice}{end}"))).collect()
}

#[test]
fn paths_and_benchmarks_exist() {
    let folders = [".ci/", "benches/", "crates/", "docs/", "examples/", "scripts/", "tests/"];
    for (page, text) in pages() {
        for code in code(&text) {
            let words = || code.split_whitespace();
            let paths =
                words().filter(|word| folders.iter().any(|folder| word.starts_with(folder)));
            let benchmarks = words().zip(words().skip(1)).filter(|(flag, _)| *flag == "--bench");
            let benchmarks = benchmarks.map(|(_, name)| format!("benches/{name}.rs"));
            for path in paths.flat_map(expand).chain(benchmarks).filter(|path| !path.contains('*'))
            {
                assert!(Path::new(ROOT).join(&path).exists(), "{page:?}: {path}");
            }
        }
    }
}

#[test]
fn commands_are_shown_with_flags_that_they_take() {
    let taken: BTreeMap<_, _> =
        commands().into_iter().map(|name| (name.clone(), flags_of(&name))).collect();
    for (page, text) in pages() {
        for code in code(&text) {
            for call in format!(" {code}").split(" dlx ").skip(1) {
                let name = call.split_whitespace().next().unwrap_or_default();
                if name != "help" && name.starts_with(char::is_lowercase) {
                    let is_taken = |flag| taken.get(name).is_some_and(|taken| taken.contains(flag));
                    assert!(
                        flags(call).into_iter().chain(["--help"]).all(is_taken),
                        "{page:?}: {code}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let text = read(&Path::new(ROOT).join("docs/cli.md"));
    let named = flags(&text);
    for command in commands() {
        assert!(text.contains(&format!("`dlx {command}")), "{command}");
        for flag in flags_of(&command) {
            assert!(named.contains(flag.as_str()), "{command} {flag}");
        }
    }
}

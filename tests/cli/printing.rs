//! An unsolved sheet must be enough to solve its puzzle on paper.

use crate::harness::piped;

/// The sheet as text and as a picture.
fn sheet(file: &str, command: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.svg");
    let outcome = piped(file, &format!("{command} --unsolved --svg {}", path.display()));
    (outcome.success().into(), std::fs::read_to_string(path).unwrap())
}

fn digits(rules: &str) -> String {
    format!("version = 1\nboard = '2x2'\nfill = true\n[[piece]]\nname = '1..4'\n{rules}")
}

/// The words of a picture, with their lines joined again.
fn words(picture: &str) -> String {
    let texts = picture.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    Vec::from_iter(texts.map(|(_, text)| text)).join(" ")
}

#[test]
fn rules_that_cannot_be_drawn_are_stated() {
    let (text, picture) = sheet("", "puzzle examples/balanced-square.toml");
    for rule in [
        "Write 1, 2, 3, 4, 5 in the cells.",
        "Each row and each column has no name twice.",
        "Each 2x2 window has a sum of 10 to 14.",
    ] {
        assert!(text.lines().any(|line| line == rule), "{text}");
        assert!(words(&picture).contains(rule), "{picture}");
    }
}

#[test]
fn only_cells_that_hang_together_are_a_cage() {
    let of_group = |cells| sheet(&digits(&format!("[[rule]]\nover = {cells}\nsum = 5")), "puzzle");
    let [(cage_text, cage), (_, apart)] = ["['1,1', '1,2']", "['1,1', '2,2']"].map(of_group);
    assert!(cage.contains(">5</text>") && !words(&cage).contains("1,1"), "{cage}");
    assert!(cage_text.contains("The group 1,1 1,2 has a sum of 5."), "{cage_text}");
    assert!(!apart.contains(">5</text>"), "{apart}");
    assert!(words(&apart).contains("The group 1,1 2,2 has a sum of 5."), "{apart}");
}

#[test]
fn the_label_of_a_region_is_no_clue() {
    let rule = "[[rule]]\nover = 'regions'\nsum = { 15 = 2, 16 = 8 }";
    let file = digits(rule).replace("fill", "regions = '''\n15 16\n16 16'''\nfill");
    let (text, picture) = sheet(&file, "puzzle");
    assert!(words(&picture).split(' ').any(|word| word == "8"), "{picture}");
    assert!(!words(&picture).contains("15") && !text.contains("15"), "{text}");
}

#[test]
fn pieces_have_the_letters_of_their_givens() {
    let file = "version = 1\nboard = '2x4'\nfill = true\ngivens = '''\nL4 . . .\n. . . .'''\n\
                [[piece]]\nshape = ['L4', 'I3', 'o']";
    let (text, picture) = sheet(file, "puzzle");
    assert!(text.starts_with("L . . .\n"), "{text}");
    let words = words(&picture);
    assert_eq!((words.matches('L').count(), words.matches('I').count()), (2, 1), "{words}");
}

#[test]
fn the_text_has_the_title_the_clues_and_the_author_s_words() {
    let (text, picture) = sheet("", "puzzle https://puzz.link/p?shikaku/3/2/2i4g");
    assert!(text.starts_with("Shikaku\n2 . .\n. 4 .\nCut the board into rectangles.\n"), "{text}");
    assert!(words(&picture).contains("Shikaku") && words(&picture).contains("Cut the board"));
    let (nonogram, _) = sheet("", "puzzle examples/nonogram.toml");
    assert!(nonogram.contains("Row 1 has") && nonogram.contains("Column 2 has"), "{nonogram}");
    let (signs, _) = sheet(&digits("[[rule]]\nover = ['1,2', '1,1']\nincreasing = true"), "puzzle");
    assert!(signs.contains("The group 1,2 1,1 "), "{signs}");
}

#[test]
fn a_title_and_a_text_stay_text() {
    let file = digits("").replace("fill", "title = '<b>&'\ntext = \"</svg>\\u0001\"\nfill");
    let (_, picture) = sheet(&file, "puzzle");
    assert!(picture.contains("&lt;b&gt;&amp;") && picture.contains("&lt;/svg&gt;"), "{picture}");
    assert!(!picture.contains('\u{1}'));
    piped(digits("").replace("fill", "title = []\nfill"), "puzzle").fails(2).says("title");
}

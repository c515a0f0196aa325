//! The drawings of a listing are made from one another, and must each show their own solution.
//! The picture of a puzzle also shows its clues.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::piped;

/// The label of each cell, by its row, column and layer.
fn labels(drawing: &str) -> BTreeMap<Vec<u64>, &str> {
    let mut labels = BTreeMap::new();
    for (layer, text) in (1..).zip(drawing.split("---\n")) {
        for (row, line) in (1..).zip(text.lines()) {
            let words = (1..).zip(line.split_whitespace());
            labels.extend(words.map(|(column, word)| (vec![row, column, layer], word)));
        }
    }
    labels
}

/// The number of the piece on each covered cell.
fn owners(solution: &Value) -> BTreeMap<Vec<u64>, usize> {
    let mut owners = BTreeMap::new();
    for (number, piece) in solution["pieces"].as_array().unwrap().iter().enumerate() {
        for mut cell in serde_json::from_value::<Vec<Vec<u64>>>(piece["cells"].clone()).unwrap() {
            cell.resize(3, 1);
            owners.insert(cell, number);
        }
    }
    owners
}

#[test]
fn neighbours_share_a_label_only_within_a_piece() {
    let wide = "version = 1\nboard = '2x4'\nfill = true\n\
                [[piece]]\nname = '王'\nshape = 'domino'\ncount = 'any'";
    for (input, problem) in [
        ("", "tile 4 domino:any"),
        ("", "tile 2x2x3 domino:any"),
        ("", "tile 3x4 domino:any L3:any --allow-gaps --forbid 2,2"),
        ("", "tile 2x3 monomino:1 domino:any --allow-gaps"),
        (wide, "puzzle"),
    ] {
        let text = piped(input, &format!("{problem} --all"));
        let solutions = piped(input, &format!("{problem} --all --json")).objects();
        let drawings: Vec<_> = text.success().split("\n\n").collect();
        assert!(solutions.len() > 1 && solutions.len() == drawings.len(), "{problem}");
        for (drawing, solution) in drawings.into_iter().zip(&solutions) {
            let (labels, owners) = (labels(drawing), owners(solution));
            let covered = labels.iter().filter(|(_, label)| !".#".contains(**label));
            assert!(covered.map(|(cell, _)| cell).eq(owners.keys()), "{drawing}");
            for (cell, axis) in owners.keys().flat_map(|cell| (0..3).map(move |axis| (cell, axis)))
            {
                let mut next = cell.clone();
                next[axis] += 1;
                let is_same_piece = owners.get(&next) == owners.get(cell);
                assert_eq!(labels.get(&next) == labels.get(cell), is_same_piece, "{drawing}");
            }
        }
    }
}

fn picture(puzzle: &str, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    piped(puzzle, &format!("puzzle {flags} --svg {}", path.display())).success();
    std::fs::read_to_string(path).unwrap()
}

/// The texts of a picture with this attribute, sorted.
fn texts<'p>(picture: &'p str, attribute: &str) -> Vec<&'p str> {
    let elements = picture.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    let mut texts: Vec<_> = elements.filter(|of| of.0.contains(attribute)).map(|of| of.1).collect();
    texts.sort_unstable();
    texts
}

const CLUE: &str = "bold";
const ANSWER: &str = "#1a3fa0";

#[test]
fn a_picture_shows_the_clues_and_an_unsolved_one_no_answer() {
    let puzzle = "version = 1\nboard = '2x2'\nfill = true\ngivens = '''\n5.\n..'''\n\
                  [[piece]]\nname = '5..8'\n\
                  [[rule]]\nover = 'rows'\nsum = [11, 15]\n\
                  [[rule]]\nover = '''\n.A\n.A'''\nproduct = 48";
    let (solved, unsolved) = (picture(puzzle, ""), picture(puzzle, "--unsolved"));
    assert_eq!(texts(&solved, CLUE), ["11", "15", "48×", "5"]);
    assert_eq!(texts(&solved, ANSWER), ["6", "7", "8"]);
    assert_eq!(texts(&unsolved, CLUE), texts(&solved, CLUE));
    assert!(!unsolved.contains(ANSWER));
    for genre in ["akari", "dominosa", "kakuro", "nonogram", "shikaku", "tents"] {
        let draw = |flags| picture("", &format!("examples/{genre}.toml {flags}"));
        let (solved, unsolved) = (draw(""), draw("--unsolved"));
        assert!(texts(&solved, CLUE).len() > 4 && !unsolved.contains(ANSWER), "{genre}");
        assert!(texts(&solved, CLUE).iter().all(|clue| texts(&unsolved, CLUE).contains(clue)));
    }
}

#[test]
fn names_marks_and_labels_stay_text() {
    let puzzle = "version = 1\nboard = '1x3'\nmarks = '<b>& . .'\ntitle = '<u>&'\n\
                  [[piece]]\nname = '<i>&'\nshape = 'oo'\nmarks = '<b>& .'\n\
                  [[rule]]\nof = '<b>&'\ncount = 1";
    let page = picture(puzzle, "--unsolved");
    for tag in ["b", "i", "u"] {
        assert!(page.contains(&format!("&lt;{tag}&gt;&amp;")), "{tag}\n{page}");
    }
    for picture in [page, picture(puzzle, "")] {
        let bare = picture.replace("&lt;", "").replace("&gt;", "").replace("&amp;", "");
        assert!(["<b>", "<i>", "<u>", "&"].iter().all(|text| !bare.contains(text)), "{picture}");
    }
}

#[test]
fn text_and_json_show_the_marks_of_pieces() {
    let puzzle = "version = 1\nboard = '1x3'\nmarks = '. b .'\n\
                  [[piece]]\nname = 'D'\nshape = 'oo'\nmarks = 'b.'\n[[piece]]\nname = 'm'";
    let pieces = json!([
        {"name": "D", "cells": [[1, 1], [1, 2]], "marks": [null, "b"]},
        {"name": "m", "cells": [[1, 3]]},
    ]);
    let solutions = piped(puzzle, "puzzle --all --json").objects();
    assert!(solutions.iter().any(|solution| solution["pieces"] == pieces), "{solutions:?}");
    let text = piped(puzzle, "puzzle --all");
    let is_marked = |drawing: &&str| drawing.split_whitespace().eq(["D", "D:b", "m"]);
    assert!(text.solutions().iter().any(is_marked), "{text:#?}");
}

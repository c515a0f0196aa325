//! The drawings of a listing are made from one another, and must each show their own solution.

use std::collections::BTreeMap;

use serde_json::Value;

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

//! The counts in `data/counts.tsv`.

use dlx::Limits;
use dlx_chessboard::{Cell, Placement};

#[test]
fn published_counts_are_reproduced() {
    let limits = Limits::default();
    let rows: Vec<&str> = include_str!("data/counts.tsv").lines().skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [piece, size, amount, rules, expected, _source] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("a row has six fields: {row}");
        };
        let mut placement = Placement::new(size.parse().unwrap(), piece.parse().unwrap());
        for rule in rules.split(' ').filter(|&rule| rule != "-") {
            placement = match rule {
                "torus" => placement.torus(true),
                "dominate" => placement.dominate(true),
                "allow-attacks" => placement.allow_attacks(true),
                "up-to-symmetry" => placement,
                "menage" => {
                    let side = placement.board().rows();
                    placement
                        .forbid((0..side).flat_map(|row| {
                            [row, (row + 1) % side].map(|column| Cell::new(row, column))
                        }))
                        .unwrap()
                }
                _ => panic!("unknown rule in {row}"),
            };
        }
        let count = if rules.contains("up-to-symmetry") {
            Placement::count_up_to_symmetry
        } else {
            Placement::count
        };
        let found = match amount {
            "each" => placement.polynomial(&limits).unwrap().into_value(),
            _ => vec![
                count(&placement.amount(amount.parse().unwrap()), &limits).unwrap().into_value(),
            ],
        };
        assert_eq!(
            found.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
            expected,
            "{row}"
        );
    }
}

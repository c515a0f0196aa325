//! Generated givens, read from the written file and tried on every arrangement.

use super::grid::Labels;
use super::*;

fn givens_in(text: &str, case: &Case) -> Labels<String> {
    let cells = case.grid.cells().len();
    let Some((_, rest)) = text.split_once("givens = ") else { return vec![None; cells] };
    let picture = rest.split(&rest[..3]).nth(1).unwrap();
    let words = picture.split_whitespace().filter(|&word| word != "---");
    let givens: Vec<_> = words.map(|word| (word != ".").then(|| word.into())).collect();
    assert_eq!(givens.len(), cells, "{text}");
    givens
}

#[test]
fn new_givens_leave_one_solution_and_each_is_needed() {
    let (limits, mut added) = (Limits::default().threads(1), 0);
    for seed in (4 << 32..).take(cases(200) as usize) {
        let (case, lawful) = Draw::case(seed, false);
        let (mut text, solutions) = (case.text(), case.solutions(&lawful, &case.givens));
        match seed % 3 {
            0 => text = text.replace('\n', "\r\n"),
            1 => text.truncate(text.len() - 1),
            _ => {}
        }
        let generated = match read(&text).generate(seed, &limits) {
            Ok(generated) => generated,
            Err(error) => {
                let kinds = |one| Vec::from_iter(case.view(one).iter().map(|on| on.map(|on| on.0)));
                let has_twins =
                    BTreeSet::from_iter(solutions.iter().map(kinds)).len() < solutions.len();
                assert!(has_twins || text.contains("'max'"), "{error}\n{text}");
                continue;
            }
        };
        assert_eq!(generated.is_some(), !solutions.is_empty(), "{text}");
        let Some(generated) = generated else { continue };
        let written = generated.write_givens(&text);
        let givens = givens_in(&written, &case);
        let left = case.solutions(&lawful, &givens);
        assert!(left.len() == 1 && solutions.contains(&left[0]), "{}\n{written}", left.len());
        assert_eq!(case.listed(&read(&written)), [outlines(&left[0])], "{written}");
        assert_eq!(case.listed(&generated), [outlines(&left[0])], "{written}");
        if seed % 3 == 0 {
            assert_eq!(written.matches('\n').count(), written.matches("\r\n").count());
        }
        for cell in case.grid.cells().filter(|&cell| givens[cell] != case.givens[cell]) {
            // A `+` may give way to the name that implies it.
            assert!(matches!(case.givens[cell].as_deref(), None | Some("+")), "{text}\n{written}");
            assert!(givens[cell].is_some(), "{text}\n{written}");
            let mut fewer = givens.clone();
            fewer[cell] = case.givens[cell].clone();
            assert!(case.solutions(&lawful, &fewer).len() > 1, "{cell}\n{text}\n{written}");
            added += 1;
        }
    }
    assert!(added > 200, "{added}");
}

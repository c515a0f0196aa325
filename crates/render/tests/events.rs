//! What optimisations and comparisons report while they run.

use std::ops::ControlFlow;

use dlx_query::dlx::{CancelToken, StopReason};
use dlx_query::dlx_chessboard::{Amount, Piece, Placement};
use dlx_query::{Answer, Ask, Best, Error, Event, Limits, Notation, Parts, Question, Subject};

fn puzzle(side: usize, rest: &str) -> Subject {
    let text = format!("version = 1\nboard = {side}\n{rest}");
    Subject::read(&text, &Notation::Puzzle, &Limits::default()).unwrap()
}

/// The fewest dominating queens by their number and by their cost, and the most U-pentominoes.
fn optimisations(side: usize) -> [(Subject, Ask); 3] {
    let queens = Placement::new(side.to_string().parse().unwrap(), Piece::queen());
    let priced =
        "dominate = true\n[[piece]]\nmoves = 'queen'\nmay_attack = 'all'\ncount = 'any'\ncost = 1";
    [
        (queens.dominate(true).allow_attacks(true).amount(Amount::Min).into(), Ask::First),
        (puzzle(side, priced), Ask::Cheapest { size: 1 }),
        (puzzle(side, "[[piece]]\nshape = 'U5:max'"), Ask::First),
    ]
}

fn size(parts: &Parts) -> u128 {
    match parts {
        Parts::Cells(_, cells) => cells.len() as u128,
        Parts::Pieces(_, pieces) => pieces.len() as u128,
        other => panic!("{other:?}"),
    }
}

fn holds(Best { value, bound, .. }: Best, number: u128) -> bool {
    (value.min(bound)..=value.max(bound)).contains(&number)
}

#[test]
fn improvements_close_in_on_the_optimum() {
    for (subject, ask) in optimisations(6) {
        let (mut steps, mut shown) = (Vec::new(), Vec::new());
        let outcome = subject.ask(&Question::new(ask), &Limits::default(), &mut |event| {
            match event {
                Event::Improved(solution, best) => {
                    assert_eq!(size(solution.parts()), best.value);
                    steps.push((dlx_render::text(solution), best));
                }
                Event::Solution(solution) => {
                    shown.push((dlx_render::text(solution), size(solution.parts())))
                }
                Event::Unproven(..) => panic!("the run is not stopped"),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        assert!(matches!(outcome.answer, Ok(Answer::Solutions(1))));
        let [(drawing, optimum)] = &shown[..] else { panic!("{shown:?}") };
        assert!(steps.iter().all(|&(_, best)| holds(best, *optimum)), "{steps:?}");
        assert!(steps.is_sorted_by(
            |(_, wide), (_, next)| holds(*wide, next.value) && holds(*wide, next.bound)
        ));
        assert_eq!(drawing, &steps.last().unwrap().0, "no second search follows");
    }
}

#[test]
fn a_stop_carries_the_last_improvement() {
    for (subject, first) in optimisations(23) {
        let count = if first == Ask::First { Ask::Count } else { Ask::CountCheapest };
        for ask in [first, count] {
            let (token, mut last, mut unproven) = (CancelToken::new(), None, None);
            let limits = Limits::default().cancel_token(token.clone());
            let outcome = subject.ask(&Question::new(ask), &limits, &mut |event| {
                match event {
                    Event::Improved(solution, best) => {
                        last = Some((dlx_render::text(solution), best))
                    }
                    Event::Unproven(solution, best) => {
                        unproven = Some((dlx_render::text(solution), best))
                    }
                    other => panic!("{other:?}"),
                }
                token.cancel();
                ControlFlow::Continue(())
            });
            let Err(Error::Stopped { reason, lower_bound, best, .. }) = outcome.answer else {
                panic!("{outcome:?}")
            };
            assert!(reason == StopReason::Cancelled && lower_bound.is_zero());
            assert_eq!(best, Some(last.as_ref().unwrap().1));
            assert_eq!(unproven, last.filter(|_| ask == first));
        }
    }
}

#[test]
fn comparisons_have_shared_and_undecided_parts() {
    let rooks =
        Placement::new("3".parse().unwrap(), Piece::rook()).require(["1,1".parse().unwrap()]);
    let rooks = Subject::from(rooks.unwrap());
    let compare = |ask, difference| {
        let (mut question, mut sizes) = (Question::new(ask), Vec::new());
        question.difference = difference;
        let outcome = rooks.ask(&question, &Limits::default(), &mut |event| {
            if let Event::Solution(solution) | Event::Difference { solution, .. } = event {
                sizes.push((size(solution.parts()), solution.undecided().map(size)));
            }
            ControlFlow::Continue(())
        });
        outcome.answer.map(|_| sizes)
    };
    assert_eq!(compare(Ask::Forced, false), Ok(vec![(1, Some(4))]));
    assert_eq!(compare(Ask::Uniqueness, true), Ok(vec![(1, Some(4))]));
    assert_eq!(compare(Ask::Uniqueness, false), Ok(vec![]));
    assert_eq!(compare(Ask::First, false), Ok(vec![(3, None)]));
    assert!(matches!(compare(Ask::First, true), Err(Error::Refused { .. })));
}

#[test]
fn each_step_shows_what_is_taken_after_it() {
    // The quotas give the model options that place no piece.
    let subject =
        puzzle(4, "[[piece]]\nshape = 'domino'\ncount = 'any'\nper_row = 3\nper_column = 3");
    let (mut question, mut taken, mut most) = (Question::new(Ask::Count), 0, 0);
    question.trace = true;
    let outcome = subject.ask(&question, &Limits::default(), &mut |event| {
        if let Event::Step(line, partial) = event {
            taken += u128::from(line.trim_start().starts_with("take I2"));
            taken -= u128::from(line.trim_start().starts_with("undo I2"));
            assert_eq!(size(partial.parts()), taken, "{line}");
            most = most.max(taken);
        }
        ControlFlow::Continue(())
    });
    assert!(outcome.answer.is_ok());
    assert_eq!(most, 6);
}

#[test]
fn steps_name_cells_pieces_and_rules() {
    let steps = |rest| {
        let (mut question, mut steps) = (Question::new(Ask::Count), String::new());
        question.trace = true;
        let outcome = puzzle(2, rest).ask(&question, &Limits::default(), &mut |event| {
            if let Event::Step(line, _) = event {
                steps += &format!("{}\n", line.trim_start());
            }
            ControlFlow::Continue(())
        });
        assert!(outcome.answer.is_ok() && !steps.contains(['@', '#']), "{steps}");
        steps
    };
    let tiling = steps("fill = true\n[[piece]]\nshape = 'oo/oo'");
    assert!(tiling.starts_with("cell 1,1 has 1 option\ntake A on 1,1 1,2 2,1 2,2\n"));
    let packing = steps("[[piece]]\nshape = 'oo/o.'");
    assert!(packing.starts_with("piece A has 4 options\n"), "{packing}");
    let sums = steps("[[piece]]\nname = '1..3'\ncount = 'any'\n[[rule]]\nover = 'rows'\nsum = 4");
    assert!(sums.contains("take an auxiliary option for the rule \"row 1 has a sum of 4\"\n"));
}

//! What a library user gets without the command line.

use std::ops::ControlFlow;
use std::time::Duration;

use dlx_query::dlx::{CancelToken, Engine, Shard, StopReason};
use dlx_query::dlx_chessboard::{Piece, Placement};
use dlx_query::dlx_puzzles::{Kind, Puzzle, SudokuFormat};
use dlx_query::{Answer, Ask, Error, Event, Limits, Merger, Notation, Outcome};
use dlx_query::{Input, Question, Record, Request, Stage, Subject};
use dlx_render::{Printer, Style};

fn queens(size: &str) -> Subject {
    Placement::new(size.parse().unwrap(), Piece::queen()).into()
}

fn tiling(size: &str, shapes: &str) -> Puzzle {
    let mut puzzle = Puzzle::new(size.parse().unwrap()).fill(true);
    Kind::parse_set(shapes).unwrap().into_iter().for_each(|kind| puzzle.add(kind).unwrap());
    puzzle
}

/// The outcome, and all that a printer makes of the run.
fn ask(subject: &Subject, question: &Question, limits: &Limits, style: Style) -> (Outcome, String) {
    let (mut printer, mut out) = (Printer::new(style), Vec::new());
    let outcome = subject.ask(question, limits, &mut |event| {
        printer.event(event, &mut out);
        ControlFlow::Continue(())
    });
    outcome.answer.iter().for_each(|answer| printer.answer(answer, &mut out));
    (outcome, String::from_utf8(out).unwrap())
}

fn plainly(subject: &Subject, what: Ask) -> (Outcome, String) {
    ask(subject, &Question::new(what), &Limits::default(), Style::Text)
}

#[test]
fn the_fast_paths_answer() {
    let grid = format!("123456789{}", ".".repeat(72));
    let sudoku = Subject::read(&grid, &Notation::Sudoku(SudokuFormat::new()), &Limits::default());
    let (outcome, text) = plainly(&sudoku.unwrap(), Ask::Uniqueness);
    assert_eq!((outcome.stats.methods(), &*text), (&["bitboards"][..], "multiple\n"));

    let mut trominoes = tiling("64", "L3:any");
    trominoes.block("5,9".parse().unwrap()).unwrap();
    assert_eq!(plainly(&trominoes.into(), Ask::First).0.stats.methods().last(), Some(&"blocks"));

    let (outcome, text) = plainly(&tiling("9", "domino:any").into(), Ask::Count);
    assert_eq!(text, "0\n");
    assert!(outcome.obstacle.unwrap().contains("multiple of 2"));
}

#[test]
fn a_stop_has_its_statistics() {
    let mut question = Question::new(Ask::Count);
    question.enumerate = true;
    let (outcome, text) =
        ask(&queens("14"), &question, &Limits::default().node_limit(500), Style::Text);
    assert!(matches!(outcome.answer, Err(Error::Stopped { reason: StopReason::NodeLimit, .. })));
    assert_eq!((outcome.stats.nodes(), &*text), (500, ""));
}

#[test]
fn no_model_is_built_once_the_run_is_cancelled() {
    let token = CancelToken::new();
    token.cancel();
    let limits = Limits::default().cancel_token(token);
    let is_cancelled =
        |error| matches!(error, Error::Stopped { reason: StopReason::Cancelled, .. });
    for subject in [queens("3000"), tiling("1500", "L3:any").into()] {
        let (outcome, _) = ask(&subject, &Question::new(Ask::Export), &limits, Style::Text);
        assert!(is_cancelled(outcome.answer.unwrap_err()));
    }
    let text = format!("a\n{}", "a\n".repeat(100_000));
    assert!(is_cancelled(Subject::read(&text, &Notation::Dlx, &limits).unwrap_err()));
}

#[test]
fn senseless_questions_are_refused_without_naming_a_flag() {
    let cover = Subject::read("a\na\n", &Notation::Dlx, &Limits::default()).unwrap();
    let judge = Subject::read("1 1\n#\n", &Notation::Judge, &Limits::default()).unwrap();
    type Change = fn(&mut Question);
    let changes: [(&Subject, Ask, Change); 12] = [
        (&judge, Ask::First, |_| ()),
        (&queens("4"), Ask::Cheapest { size: 1 }, |_| ()),
        (&cover, Ask::Polynomial, |question| question.shard = Some(Shard::WHOLE)),
        (&cover, Ask::Count, |question| question.plain_dfs = true),
        (&cover, Ask::List { limit: 0 }, |_| ()),
        (&cover, Ask::Random { size: 0, seed: 1 }, |_| ()),
        (&cover, Ask::Why, |question| question.trace = true),
        (&cover, Ask::CountCheapest, |question| question.shard = Some(Shard::WHOLE)),
        (&cover, Ask::Count, |question| question.engine = Engine::Learn),
        (&queens("4"), Ask::First, |question| question.distinct = true),
        (&queens("4"), Ask::Uniqueness, |question| question.estimate = true),
        (&queens("4"), Ask::Export, |question| question.shard = Some(Shard::WHOLE)),
    ];
    for (subject, what, change) in changes {
        let mut question = Question::new(what);
        change(&mut question);
        let error = ask(subject, &question, &Limits::default(), Style::Text).0.answer.unwrap_err();
        assert!(
            matches!(error, Error::Refused { .. }) && !error.to_string().contains("--"),
            "{error}"
        );
    }
}

#[test]
fn a_request_states_a_subject_and_a_question_or_names_its_fault() {
    let answer = |command, flags: &[(&str, &str)]| -> Result<String, Error> {
        let flags = flags.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let (request, limits) =
            (Request::new(command, flags, str::to_uppercase)?, Limits::default());
        let subject = request.subject(Input::Size("4"), &limits)?;
        Ok(ask(&subject, &request.question(&subject, || 0)?, &limits, Style::Text).1)
    };
    assert_eq!(answer("place", &[("piece", "king"), ("k", "max"), ("count", "")]).unwrap(), "79\n");
    assert_eq!(answer("tile", &[("shape", "domino:any"), ("count", "")]).unwrap(), "36\n");
    for (command, flags, fault) in [
        ("queens", &[("wrap", "rows"), ("torus", "")][..], "`WRAP` cannot be used with `TORUS`"),
        ("queens", &[("allow-gaps", "")], "`ALLOW-GAPS` makes no sense for `queens`"),
        ("queens", &[("limit", "0")], "invalid value for `LIMIT`"),
        ("tile", &[], "at least one shape"),
    ] {
        let error = answer(command, flags).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_sink_ends_a_listing_but_cancels_a_shard() {
    let mut question = Question::new(Ask::List { limit: u64::MAX });
    let one = |question: &Question| {
        let mut stop = |event: Event<'_>| match event {
            Event::Solution(_) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        queens("8").ask(question, &Limits::default(), &mut stop).answer
    };
    assert!(matches!(one(&question), Ok(Answer::Solutions(1))));
    question.shard = Shard::new(0, 2);
    assert!(matches!(one(&question), Err(Error::Stopped { reason: StopReason::Cancelled, .. })));
}

#[test]
fn stopped_shards_resume_and_merge() {
    let (subject, mut merger) = (queens("10"), Merger::default());
    let mut question = Question::new(Ask::Count);
    (question.enumerate, question.checkpoint_every) = (true, Some(Duration::MAX));
    for index in 0..2 {
        (question.shard, question.resume) = (Shard::new(index, 2), None);
        let mut saved = String::new();
        let stopped = subject.ask(&question, &Limits::default().node_limit(300), &mut |event| {
            if let Event::Record(record, Stage::Stopped) = event {
                saved = record.to_json();
            }
            ControlFlow::Continue(())
        });
        assert!(stopped.answer.is_err());
        question.resume = Some(Record::from_json(&saved).unwrap());
        let (_, json) = ask(&subject, &question, &Limits::default(), Style::Json);
        merger.read("shard", Ok(json.as_bytes()), &mut Vec::new());
    }
    let total = merger.finish(&mut |_| ControlFlow::Continue(()));
    assert!(matches!(total, Ok(Answer::Count(count)) if count == 724));
}

#[test]
fn subjects_can_be_shared_between_threads() {
    let subject = Subject::from(tiling("4", "domino:any"));
    std::thread::scope(|scope| {
        let other = scope.spawn(|| plainly(&subject, Ask::Count).1);
        assert_eq!([plainly(&subject, Ask::Count).1, other.join().unwrap()], ["36\n"; 2]);
    });
}

#[test]
fn kept_solutions_outlive_their_subjects_and_share_a_printer() {
    let dominoes = |size| Subject::from(tiling(size, "domino:any"));
    let (mut kept, mut expected) = (Vec::new(), Vec::new());
    for subject in [queens("4"), queens("5"), dominoes("2"), dominoes("3x4")] {
        let outcome = subject.ask(&Question::default(), &Limits::default(), &mut |event| {
            kept.extend(event.solution().cloned());
            ControlFlow::Continue(())
        });
        assert!(outcome.answer.is_ok());
        expected.push(plainly(&subject, Ask::First).1);
    }
    let (mut printer, mut out) = (Printer::new(Style::Text), Vec::new());
    kept.iter().for_each(|solution| printer.event(Event::Solution(solution), &mut out));
    assert_eq!(String::from_utf8(out).unwrap(), expected.join("\n"));
}

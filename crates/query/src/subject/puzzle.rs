//! Tilings and puzzle files: pieces of several kinds on a board.

use std::collections::HashSet;
use std::sync::Arc;

use dlx::{Count, Engine, Goal, Limits, OptionId, Term};
use dlx_grid::motion::SymmetryGroup;
use dlx_puzzles::{Placed, Puzzle, Role, to_puzzle_file};
use once_cell::sync::OnceCell;

use super::answering::{answer, answer_resolved};
use super::{optimum::follow, plain_placement};
use crate::context::Context;
use crate::error::Result;
use crate::frequencies::Census;
use crate::modeler::{Model, Modeler, Visitor, census_by_search, seed_of_draw};
use crate::record::FIRST_MODEL;
use crate::{Answer, Ask, Best, Error, Event, Parts};

#[derive(Debug)]
pub(crate) struct PuzzleModeler {
    pub puzzle: Arc<Puzzle>,
    /// The puzzle file that the puzzle was read from, or nothing.
    pub file: String,
    /// Whether the file was made from another text, so that the places in its warnings mean nothing.
    pub is_converted: bool,
    /// Which of the puzzle's models this one has.
    form: Form,
    model: OnceCell<Model<Self>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Usual,
    /// Version 1 is used only to resume a record of that version.
    FirstVersion,
    ToSolve,
}

impl PuzzleModeler {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let (file, model) = Default::default();
        Self { puzzle, file, is_converted: false, form: Form::Usual, model }
    }

    /// Reads a puzzle file, perhaps on another `board`, or else an address or a `.non` nonogram.
    pub fn read(text: &str, board: Option<&str>) -> Result<Self> {
        let Some(file) = to_puzzle_file(text)? else {
            let puzzle = Puzzle::read_on(text, board)?;
            return Ok(Self { file: text.into(), ..Self::new(puzzle.into()) });
        };
        if board.is_some() {
            return Err(Error::refused("an address or a nonogram cannot take another board"));
        }
        let puzzle = Puzzle::read(&file)
            .map_err(|of| Error::refused(format!("cannot take these clues: {}", of.message())))?;
        Ok(Self { file, is_converted: true, ..Self::new(puzzle.into()) })
    }

    /// Finds the most copies first, if the puzzle asks for them and the answer depends on them.
    pub fn answer(&self, context: &mut Context) -> Result<Answer> {
        let (question, puzzle) = (context.question, &self.puzzle);
        let resumes_first = question.resume.as_ref().is_some_and(|of| of.model == FIRST_MODEL);
        let finds_few = matches!(question.ask, Ask::Uniqueness | Ask::Random { .. } | Ask::Forced);
        let may_learn = matches!(question.engine, Engine::Auto | Engine::Learn)
            && !(question.trace || question.is_divided() || question.takes_classes());
        let form = match resumes_first {
            true => Form::FirstVersion,
            _ if (finds_few || question.wants_one()) && may_learn && puzzle.has_runs() => {
                Form::ToSolve
            }
            _ => Form::Usual,
        };
        let modeler = |puzzle| Self { form, ..Self::new(puzzle) };
        if form != self.form {
            return modeler(puzzle.clone()).answer(context);
        }
        if !resumes_first && let Some(answer) = plain_placement::answer(self, context)? {
            return Ok(answer);
        }
        match question.ask {
            Ask::File => {
                context.events.report(Event::Exported(self.file.as_bytes()))?;
                return Ok(Answer::Exported);
            }
            Ask::Unsolved => return puzzle.check_rules().map(|()| answer(self, context))?,
            Ask::Generate { .. } => return answer(self, context),
            // Whether there is a solution does not depend on which number is the most.
            ask if ask == Ask::Why || !puzzle.has_max() => {
                return answer(self, context).inspect(|_| self.note_merged_place(context));
            }
            _ => {}
        }
        let engine = if question.engine == Engine::Sweep { Engine::Sweep } else { Engine::Auto };
        let (resolved, most) = follow(self, Best::PIECES, context, |context, improved| {
            Ok(puzzle.resolve(engine, &mut context.run(), |pieces, bound| {
                improved(pieces, puzzle.copies_with_max(pieces) as u128, bound as u128);
            })?)
        })?;
        let resolved = modeler(resolved.into());
        let answer = answer_resolved(&resolved, most.unzip(), context);
        answer.inspect(|_| resolved.note_merged_place(context))
    }

    /// Sends a note if a narrow board has merged several placements into one. This is checked only if
    /// the model was built, because the places are then few enough to go through again.
    fn note_merged_place(&self, context: &Context) {
        // The answer is known by now, and a stop must not lose it.
        let merged =
            self.model.get().and_then(|_| self.puzzle.merged_place(&context.limits).ok()?);
        if let Some(piece) = merged {
            let _ = context.events.send(Event::Note(&format!(
                "the board is so narrow that a piece can lie on the same cells in several ways, as {} \
                 can; those count as one",
                self.puzzle.describe(piece)
            )));
        }
    }
}

impl Modeler for PuzzleModeler {
    type Key = String;
    type Payload = Option<Placed>;
    type Part = Placed;

    fn model(&self, limits: &Limits) -> Result<&Model<Self>> {
        let build = match self.form {
            Form::Usual => Puzzle::problem_within,
            Form::FirstVersion => Puzzle::first_model,
            Form::ToSolve => Puzzle::problem_to_solve,
        };
        self.model.get_or_try_init(|| Ok(build(&self.puzzle, limits)?))
    }

    fn part(model: &Model<Self>, option: OptionId) -> Option<Placed> {
        *model.payload(option)
    }

    fn parts(&self, pieces: &[Placed]) -> Parts {
        Parts::Pieces(self.puzzle.clone(), pieces.into())
    }

    fn term(&self, model: &Model<Self>, option: OptionId) -> Term {
        let adds_to_size = |part| self.puzzle.role(part) != Role::Line && self.puzzle.is_copy(part);
        Term { weight: 1, degree: model.payload(option).is_some_and(adds_to_size).into() }
    }

    fn describe(&self, model: &Model<Self>, option: OptionId) -> String {
        model.payload(option).map_or("an auxiliary option".into(), |of| self.puzzle.describe(of))
    }

    fn describe_item(&self, key: &String) -> String {
        self.puzzle.describe_item(key)
    }

    fn symmetry_group(&self, reflect: bool, context: &mut Context) -> Result<SymmetryGroup> {
        Ok(self.puzzle.symmetry_group(self.model(&context.limits)?, reflect, &mut context.run())?)
    }

    fn disproof(&self, _: &Limits) -> Result<Option<String>> {
        Ok(self.puzzle.obstacle())
    }

    fn shortage(&self, item: &String, _: u32, _: u32) -> Option<String> {
        self.puzzle.shortage(item)
    }

    fn conflict(&self, context: &mut Context) -> Result<Option<Vec<String>>> {
        let events = context.events;
        let stopped = |left: Vec<String>| {
            let heading = "the conflict so far, of which some statements may not be needed:";
            let _ = events.send(Event::Note(&format!("{heading}\n{}", left.join("\n"))));
        };
        Ok(self.puzzle.why(context.question.engine, &mut context.run(), stopped)?)
    }

    fn generate(&self, seed: u64, context: &mut Context) -> Result<Option<(String, Parts)>> {
        let draw = (seed, context.question.symmetric_clues);
        let found = self.puzzle.generate_file(&self.file, draw, &mut context.run())?;
        Ok(found.map(|(file, puzzle, pieces)| (file, Parts::Pieces(puzzle.into(), pieces))))
    }

    fn own_counts(&self, goal: Goal, context: &mut Context) -> Result<Option<Vec<Count>>> {
        let count =
            (goal == Goal::Count).then(|| plain_placement::count_sizes(&self.puzzle, context));
        Ok(count.transpose()?.flatten().map(|count| vec![count]))
    }

    fn census(&self, context: &mut Context) -> Result<Census> {
        plain_placement::census(self, context)?.map_or_else(|| census_by_search(self, context), Ok)
    }

    /// Takes a shortcut once for each seed, unless one fails or repeats another.
    fn own_solutions(
        &self,
        ask: Ask,
        context: &mut Context,
        visitor: Visitor<'_, Placed>,
    ) -> Result<bool> {
        let (size, seed) = match ask {
            _ if !context.question.allows_shortcuts() => return Ok(false),
            Ask::First => (1, None),
            Ask::Random { size, seed } => (size, Some(seed)),
            _ => return Ok(false),
        };
        let (puzzle, mut tilings, mut seen) = (&self.puzzle, Vec::new(), HashSet::new());
        for seed in (0..size).map(|draw| seed.map(|seed| seed_of_draw(seed, draw))) {
            let tiling = puzzle.quick_solution(seed, &mut context.run())?;
            let is_new = |tiling: &Vec<Placed>| {
                let mut pieces = tiling.clone();
                pieces.sort_by_cached_key(|&piece| puzzle.cells(piece).next());
                seen.insert(pieces)
            };
            let Some(tiling) = tiling.filter(is_new) else { return Ok(false) };
            tilings.push(tiling);
        }
        let _ = tilings.iter().try_for_each(|tiling| visitor(tiling));
        Ok(true)
    }
}

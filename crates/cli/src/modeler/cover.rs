//! Modelers whose questions all go to the core's search.

use std::fmt::Display;
use std::hash::Hash;
use std::io::Write;

use dlx::{Count, Obstacle, OptionId, Problem, Search, SearchError, Uniqueness};

use super::{Modeler, Visitor};
use crate::failure::Failure;
use crate::long::{Decoder, Lengthy};
use crate::run::Run;

/// An exact-cover problem, and how to show its solutions.
pub trait Cover {
    type Key: Display + Hash + Eq;
    type Payload;

    fn problem(&self) -> &Problem<Self::Key, Self::Payload>;

    /// As [`Modeler::draw`].
    fn draw_options(&self, options: &[OptionId], out: &mut Vec<u8>);

    /// As [`Modeler::json_fields`].
    fn options_as_json(&self, options: &[OptionId], out: &mut Vec<u8>);
}

impl<C: Cover> Modeler for C {
    type Part = OptionId;

    fn count(&self, run: &mut Run) -> Result<Count, Failure> {
        run.ask(self.problem().search(), |search| search.count())
    }

    fn uniqueness(&self, run: &mut Run) -> Result<Uniqueness, Failure> {
        run.ask(self.problem().search(), |search| search.uniqueness())
    }

    fn first(&self, run: &mut Run) -> Result<Option<Vec<OptionId>>, Failure> {
        Ok(run
            .ask(self.problem().search(), |search| search.first())?
            .map(|solution| solution.options().to_vec()))
    }

    fn visit(&self, run: &mut Run, visitor: Visitor<'_, OptionId>) -> Result<(), Failure> {
        run.ask(self.problem().search(), |search| search.visit(visitor))
    }

    fn trace(&self, run: &mut Run, visitor: Visitor<'_, OptionId>) -> Result<(), Failure> {
        let describe = |option| {
            let mut line = Vec::new();
            self.draw_options(&[option], &mut line);
            String::from_utf8_lossy(&line).trim_end().to_owned()
        };
        crate::trace::visit(self.problem(), run, describe, visitor)
    }

    fn cheapest(&self, run: &mut Run) -> Result<Option<Vec<OptionId>>, Failure> {
        let cheapest = run.ask(self.problem().search(), |search| search.cheapest())?;
        Ok(cheapest.map(|solution| solution.options().to_vec()))
    }

    fn sample(&self, run: &mut Run, size: usize, seed: u64) -> Result<Vec<Vec<OptionId>>, Failure> {
        let solutions = run.ask(self.problem().search(), |search| search.sample(size, seed))?;
        Ok(solutions.into_iter().map(|solution| solution.options().to_vec()).collect())
    }

    fn export(&self, out: &mut dyn Write) -> Result<(), Failure> {
        dlx::text::write(self.problem(), out).map_err(Failure::Output)
    }

    fn obstacle(&self) -> Option<String> {
        explain(self.problem())
    }

    fn draw(&self, solution: &[OptionId], out: &mut Vec<u8>) {
        self.draw_options(solution, out);
    }

    fn json_fields(&self, solution: &[OptionId], out: &mut Vec<u8>) {
        self.options_as_json(solution, out);
    }
}

impl<C: Cover> Lengthy for C {
    type Payload = C::Payload;

    fn with_search<T>(
        &self,
        run: &mut Run,
        work: impl FnOnce(&mut Search<'_, C::Payload>, Decoder<'_, OptionId>) -> Result<T, SearchError>,
    ) -> Result<T, Failure> {
        run.ask(self.problem().search(), |search| work(search, &<[_]>::to_vec))
    }
}

/// What the core can say at once about a problem without solutions.
pub fn explain<K: Display + Hash + Eq, P>(problem: &Problem<K, P>) -> Option<String> {
    match problem.search().obstacle()? {
        Obstacle::TooFewOptions { item, available: 0, .. } => {
            Some(format!("no option covers item `{}`", problem.key(item)))
        }
        Obstacle::TooFewOptions { item, available, needed } => Some(format!(
            "item `{}` needs {needed} options, but has only {available}",
            problem.key(item)
        )),
        _ => None,
    }
}

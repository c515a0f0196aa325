//! A problem in DLX text or a 0/1 matrix, which is its own model.

use dlx::{Conflict, Limits, OptionId};

use crate::context::Context;
use crate::cover::Cover;
use crate::error::Error;
use crate::modeler::{Model, Modeler, search};
use crate::solution::Parts;

impl Modeler for Cover {
    type Key = String;
    type Payload = usize;
    type Part = OptionId;

    fn model(&self, _: &Limits) -> Result<&Model<Self>, Error> {
        Ok(self.document.problem())
    }

    fn part(_: &Model<Self>, option: OptionId) -> Option<OptionId> {
        Some(option)
    }

    fn parts<'a>(&'a self, options: &'a [OptionId]) -> Parts<'a> {
        Parts::Options(self, options)
    }

    fn describe(&self, _: &Model<Self>, option: OptionId) -> String {
        self.line(option)
    }

    fn conflict(&self, context: &mut Context) -> Result<Option<Vec<String>>, Error> {
        let name = |item| self.document.problem().key(item).clone();
        Ok(search(self, context, |search, _| search.why())?.map(|conflict| match conflict {
            Conflict::Items(items) => items.into_iter().map(name).collect(),
            Conflict::Clues(_) => unreachable!("the search has no clues"),
        }))
    }
}

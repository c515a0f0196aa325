//! A problem in DLX text or a 0/1 matrix, which is its own model.

use dlx::text::Document;
use dlx::{Conflict, Limits, OptionId};

use crate::context::Context;
use crate::error::Error;
use crate::modeler::{Model, Modeler, search};
use crate::solution::{Parts, option_line};

pub(super) struct CoverModeler {
    pub document: Document,
    pub is_matrix: bool,
}

impl Modeler for CoverModeler {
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
        let parts = if self.is_matrix { Parts::Rows } else { Parts::Options };
        parts(&self.document, options)
    }

    fn describe(&self, _: &Model<Self>, option: OptionId) -> String {
        option_line(&self.document, self.is_matrix, option)
    }

    fn conflict(&self, context: &mut Context) -> Result<Option<Vec<String>>, Error> {
        search(self, context, |search, model| {
            Ok(search.why()?.map(|conflict| match conflict {
                Conflict::Items(items) => {
                    items.iter().map(|&item| model.key(item).clone()).collect()
                }
                Conflict::Clues(_) => unreachable!("the search has no clues"),
            }))
        })
    }
}

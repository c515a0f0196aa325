//! Answers a question about frequencies, in the order of the options that the user sees.

use dlx::Count;

use crate::context::{Context, report};
use crate::error::Error;
use crate::frequencies::Frequencies;
use crate::modeler::Modeler;
use crate::outcome::{Answer, Event, Sink};
use crate::solution::Parts;

pub(super) fn answer<M: Modeler>(
    modeler: &M,
    context: &mut Context,
    sink: &mut Sink<'_>,
) -> Result<Answer, Error> {
    let model = modeler.model(&context.limits)?;
    // The census may be made of smaller counts, whose bounds say nothing of the whole.
    let mut census = modeler.census(context).map_err(|stop| stop.having_found(0))?;
    let (mut indices, parts): (Vec<_>, Vec<_>) =
        model.options().filter_map(|id| Some((id.index(), M::part(model, id)?))).unzip();
    let parts = modeler.parts(&parts);
    if let Parts::Options(cover, options) = parts {
        indices = options.iter().map(|&option| cover.number(option) - 1).collect();
        let mut as_written = vec![Count::default(); cover.document.option_count()];
        indices.iter().zip(census.of_options).for_each(|(&index, count)| as_written[index] = count);
        census.of_options = as_written;
    } else if model.items().all(|item| model.bounds(item).is_none_or(|bounds| *bounds.end() == 0)) {
        // The export of a model without primary items gains an option, which every solution has.
        census.of_options.push(census.solutions.clone());
    }
    let frequencies = Frequencies { parts, numbers: (census, indices).into() };
    report(sink, Event::Frequencies(&frequencies))?;
    Ok(Answer::Frequencies(frequencies.solutions().clone()))
}

//! Kinds of pieces, and all their packings by plain backtracking.

use std::collections::BTreeSet;

use super::space::{At, Grid, Space, Turn, plus};

/// Cells, each with a mark or `.`, ascending.
pub type Form = Vec<(At, char)>;
/// Pieces with the numbers of their kinds, ascending.
pub type Packing = Vec<(usize, Form)>;

/// A case that takes more steps than this is skipped.
const MOST_STEPS: usize = 6000;

#[derive(Clone)]
pub struct Kind {
    /// Empty if the places follow from sizes.
    pub forms: BTreeSet<Form>,
    pub places: BTreeSet<Form>,
    pub count: (usize, usize),
}

fn normalised(grid: Grid, cells: Vec<At>, marks: &Form) -> Form {
    let [row, column, layer] = *cells.iter().min().unwrap();
    let back = [-row, column.rem_euclid(grid.stride()) - column, -layer];
    let cells = cells.into_iter().zip(marks).map(|(at, of)| (plus(at, back), of.1));
    BTreeSet::from_iter(cells).into_iter().collect()
}

pub fn turned(turn: Turn, from: Grid, form: &Form, to: Grid) -> Option<Form> {
    let cells = Vec::from_iter(form.iter().map(|of| of.0));
    Some(normalised(to, turn.lay(from, &cells, to)?, form))
}

/// The orientations that a hand can give a shape.
pub fn orientations(
    from: Grid,
    form: &Form,
    to: Grid,
    [turns, flips]: [bool; 2],
) -> BTreeSet<Form> {
    // The mirror image of balls in one plane is those balls turned over.
    let cells = Vec::from_iter(form.iter().map(|of| of.0));
    let is_own_image = from.name() == "sphere" && from.are_coplanar(&cells);
    let mut all = match turns {
        true => from.turns_onto(to),
        false => vec![Turn::diagonal([1.; 3]), Turn::diagonal([-1., 1., -1.])],
    };
    all.retain(|turn| if flips { turn.is_proper() || is_own_image } else { turn.spins() });
    let laid = |turn: &Turn| {
        // A flat shape may take a turn that its lattice cannot.
        let anchor = [0, cells[0][1].rem_euclid(to.stride()), 0];
        let alone = || Some(normalised(to, turn.lay_at(from, &cells, to, anchor)?, form));
        turned(*turn, from, form, to).or_else(alone)
    };
    all.iter().filter_map(laid).collect()
}

/// Every connected set of this many cells that has the first.
pub fn grown(first: At, area: usize, around: impl Fn(At) -> Vec<At>) -> BTreeSet<Form> {
    let grow = |form: &Form| {
        let next = form.iter().flat_map(|of| around(of.0));
        let larger = next.map(|at| BTreeSet::from_iter(form.iter().copied().chain([(at, '.')])));
        Vec::from_iter(larger.filter(|cells| cells.len() > form.len()).map(Vec::from_iter))
    };
    (1..area).fold([vec![(first, '.')]].into(), |forms, _| forms.iter().flat_map(grow).collect())
}

/// The orientations of each polyform.
pub fn polyforms(grid: Grid, area: usize, is_flat: bool, flips: bool) -> Vec<BTreeSet<Form>> {
    let around = |at| grid.around(at, &[1.]).into_iter().filter(|to| !is_flat || to[2] == 0);
    let mut kinds = Vec::<BTreeSet<Form>>::new();
    for form in grown([0; 3], area, |at| around(at).collect()) {
        let form = turned(Turn::diagonal([1.; 3]), grid, &form, grid).unwrap();
        if kinds.iter().all(|known| !known.contains(&form)) {
            kinds.push(orientations(grid, &form, grid, [true, flips]));
        }
    }
    kinds
}

impl Kind {
    pub fn new(space: &Space, mut forms: BTreeSet<Form>, count: (usize, usize)) -> Self {
        forms.retain(|form| space.sides[2] > 1 || form.iter().all(|of| of.0[2] == 0));
        let lay = |form: &Form, anchor: At| {
            let shift = plus(anchor, form[0].0.map(|axis| -axis));
            let cell = |at| space.wrapped(plus(at, shift)).filter(|&at| space.is_free(at));
            let mut place: Form =
                form.iter().map(|of| Some((cell(of.0)?, of.1))).collect::<Option<_>>()?;
            place.sort_unstable();
            (shift[1] % space.grid.stride() == 0 && place.is_sorted_by(|a, b| a.0 < b.0))
                .then_some(place)
        };
        let places =
            forms.iter().flat_map(|form| space.cells.iter().filter_map(|&at| lay(form, at)));
        Self { places: places.collect(), forms, count }
    }
}

pub fn packings(space: &Space, kinds: &[Kind], fill: bool) -> Option<Vec<Packing>> {
    let free = space.free();
    let bit = |of: &(At, char)| 1_u64 << free.iter().position(|&at| at == of.0).unwrap();
    let mut starting_at = vec![Vec::new(); free.len()];
    for (number, kind) in kinds.iter().enumerate() {
        for place in &kind.places {
            let cells: u64 = place.iter().map(bit).sum();
            starting_at[cells.trailing_zeros() as usize].push((number, place, cells));
        }
    }
    let (mut found, mut stack) = (Vec::new(), vec![(0_u64, Vec::<(usize, &Form)>::new())]);
    for _ in 0..MOST_STEPS {
        let Some((done, pieces)) = stack.pop() else { return Some(found) };
        let copies = |kind| pieces.iter().filter(|piece| piece.0 == kind).count();
        let Some(places) = starting_at.get(done.trailing_ones() as usize) else {
            if (0..kinds.len()).all(|kind| copies(kind) >= kinds[kind].count.0) {
                found.push(super::sorted(pieces.iter().map(|&(kind, form)| (kind, form.clone()))));
            }
            continue;
        };
        stack.extend((!fill).then(|| (done | (done + 1), pieces.clone())));
        for &(kind, place, cells) in places {
            if done & cells == 0 && copies(kind) < kinds[kind].count.1 {
                stack.push((done | cells, [&pieces[..], &[(kind, place)]].concat()));
            }
        }
    }
    None
}

//! Lists of partial placements, each known only by the lines that it occupies.
//!
//! A state is three words, or *planes*, with a bit for each column of one row: the diagonals that
//! move left on the way down, those that move right, and the columns. Each plane is an array of its
//! own, and goes on for at least a vector past the last state, so that no load needs a special case.

/// A vector holds this many words.
pub(super) const LANES: usize = 8;

/// There is a plane for each kind of diagonal, and one for the columns.
pub(super) const PLANES: usize = 3;

#[derive(Default)]
pub(super) struct States {
    pub planes: [Vec<u32>; PLANES],
    pub len: usize,
}

/// Some consecutive states.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    /// `len` words and one vector of padding.
    pub planes: [&'a [u32]; PLANES],
    pub len: usize,
}

impl States {
    /// Makes room for `more` states and the padding.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        let size = self.len + more + LANES;
        if self.planes[0].len() < size {
            self.planes.iter_mut().for_each(|plane| plane.resize(size, 0));
        }
    }

    /// Adds the state without queens.
    pub fn push_empty(&mut self) {
        self.reserve(1);
        self.planes.iter_mut().for_each(|plane| plane[self.len] = 0);
        self.len += 1;
    }

    /// Adds states as seen from `rows` further down, or up if that is negative.
    pub fn push_shifted(&mut self, from: View<'_>, rows: i32) {
        self.reserve(from.len);
        for ((to, words), by) in self.planes.iter_mut().zip(from.planes).zip([-rows, rows, 0]) {
            let (left, right) = (by.max(0), (-by).max(0));
            let pairs = to[self.len..].iter_mut().zip(&words[..from.len]);
            pairs.for_each(|(to, word)| *to = word << left >> right);
        }
        self.len += from.len;
    }

    pub fn view(&self) -> View<'_> {
        let planes = match self.len {
            0 => [&[0; LANES][..]; PLANES],
            len => self.planes.each_ref().map(|plane| &plane[..len + LANES]),
        };
        View { planes, len: self.len }
    }
}

impl View<'_> {
    pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
        (0..self.len).step_by(size).map(move |start| {
            let len = size.min(self.len - start);
            Self { planes: self.planes.map(|plane| &plane[start..start + len + LANES]), len }
        })
    }

    /// A bit for each lane of the vector at `start` that holds a state.
    #[inline(always)]
    pub fn lanes_at(&self, start: usize) -> u64 {
        (1 << (self.len - start).min(LANES)) - 1
    }

    /// The lines that any of the states occupies.
    pub fn occupied(&self) -> [u32; PLANES] {
        self.planes.map(|plane| plane[..self.len].iter().fold(0, |all, word| all | word))
    }
}

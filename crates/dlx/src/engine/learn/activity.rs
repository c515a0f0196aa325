//! Ranks the variables by how often they took part in recent conflicts.

const ABSENT: u32 = u32::MAX;
/// Activities are scaled down when the increment passes this, well before they could overflow.
const RESCALE_AT: f32 = 1e30;

/// A binary heap with the most active variable on top.
pub(super) struct Activities {
    activities: Vec<f32>,
    /// What a conflict adds. It grows, which is cheaper than to let all activities decay.
    increment: f32,
    /// Each variable under its activity, so that comparisons read nothing else.
    heap: Vec<u64>,
    /// For each variable, its place in the heap, or [`ABSENT`].
    places: Vec<u32>,
    pub work: u64,
}

impl Activities {
    /// Until there are conflicts, the variables come in the given order.
    pub fn new(order: &[u32]) -> Self {
        let count = order.len();
        let mut this = Self {
            activities: vec![0.0; count],
            increment: 1.0,
            heap: Vec::with_capacity(count),
            places: vec![ABSENT; count],
            work: 0,
        };
        for (rank, &variable) in order.iter().enumerate() {
            this.activities[variable as usize] = 1e-3 / (rank + 1) as f32;
            this.insert(variable as usize);
        }
        this
    }

    /// Orders like the activity, as the bits of a positive float do.
    pub fn key(&self, variable: usize) -> u64 {
        u64::from(self.activities[variable].to_bits()) << 32 | variable as u64
    }

    pub fn top(&self) -> Option<usize> {
        self.heap.first().map(|&key| key as u32 as usize)
    }

    #[inline(always)]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(0);
            self.sift_up(self.heap.len() - 1, self.key(variable));
        }
    }

    pub fn pop(&mut self) {
        self.places[self.heap[0] as u32 as usize] = ABSENT;
        let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) else { return };
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).copied().unwrap_or(0);
            self.put(place, left.max(right));
            place = 2 * place + 1 + usize::from(right > left);
            self.work += 8;
        }
        self.sift_up(place, last);
    }

    /// Raises the variables of a conflict, and lets all others fade by `decay`.
    pub fn bump(&mut self, variables: &[u32], decay: f32) {
        for variable in variables.iter().map(|&variable| variable as usize) {
            self.activities[variable] += self.increment;
            if self.places[variable] != ABSENT {
                self.sift_up(self.places[variable] as usize, self.key(variable));
            }
        }
        self.increment /= decay;
        if self.increment > RESCALE_AT {
            self.increment /= RESCALE_AT;
            self.activities.iter_mut().for_each(|activity| *activity /= RESCALE_AT);
            // Rounding may have made ties, which the heap breaks in another way.
            for place in 0..self.heap.len() {
                self.sift_up(place, self.key(self.heap[place] as u32 as usize));
            }
        }
    }

    fn sift_up(&mut self, mut place: usize, key: u64) {
        self.work += 30;
        while place > 0 && self.heap[(place - 1) / 2] < key {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, key);
    }

    fn put(&mut self, place: usize, key: u64) {
        self.heap[place] = key;
        self.places[key as u32 as usize] = place as u32;
    }
}

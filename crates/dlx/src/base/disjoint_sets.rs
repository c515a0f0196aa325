//! Union–find over `0..n`, where each set is led by its least member.

/// A partition of `0..n`.
pub struct DisjointSets(Vec<u32>);

impl DisjointSets {
    /// Puts each member in a set of its own.
    pub fn new(size: usize) -> Self {
        Self((0..size as u32).collect())
    }

    /// The least member of the same set.
    pub fn leader(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Unites the sets of two members.
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Joins each member with its image under a permutation.
    pub fn join_images(&mut self, images: &[u32]) {
        (0..).zip(images).for_each(|(member, &image)| self.join(member, image));
    }

    /// Each member's leader.
    pub fn into_leaders(mut self) -> Vec<u32> {
        (0..self.0.len() as u32).map(|member| self.leader(member)).collect()
    }
}

/// For each of `count` vertices, one of two colours that differ across every edge. It is `None` if the
/// edges have a cycle of odd length. The least vertex of each connected part gets `true`.
pub fn two_colours(count: usize, edges: impl Iterator<Item = (u32, u32)>) -> Option<Vec<bool>> {
    // Member 2v says that vertex v has one colour, and 2v + 1 the other. A set holds equivalent claims.
    let mut claims = DisjointSets::new(2 * count);
    for (a, b) in edges {
        claims.join(2 * a, 2 * b + 1);
        claims.join(2 * a + 1, 2 * b);
    }
    let leaders = claims.into_leaders();
    leaders.chunks(2).map(|of| (of[0] != of[1]).then_some(of[0] < of[1])).collect()
}

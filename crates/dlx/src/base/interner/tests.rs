//! The interner against a plain map.

use std::collections::BTreeMap;

use super::*;
use crate::base::Random;

/// Many of these have the same hash.
#[derive(PartialEq, Eq)]
struct Colliding(u64);

impl Hash for Colliding {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.0 / 5).hash(state);
    }
}

#[test]
fn numbers_agree_with_a_plain_map() {
    let (mut interner, mut plain) = (Interner::new(), BTreeMap::new());
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        let (value, next) = (random.word() % 6000, plain.len() as u32);
        let known = plain.get(&value).copied();
        assert_eq!(interner.number(&Colliding(value)), known);
        assert_eq!(interner.insert(Colliding(value)), known.map_or(Ok(next), Err));
        plain.entry(value).or_insert(next);
    }
}

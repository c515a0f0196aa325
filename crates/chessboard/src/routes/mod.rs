//! Questions about one piece on the move.

mod shortest;

impl crate::Placement {
    /// The name of a rule that is set, but that only a placement of many pieces can heed.
    pub fn rule_of_many_pieces(&self) -> Option<&'static str> {
        let rules = [
            (!self.required.is_empty(), "a required piece"),
            (self.dominate, "domination"),
            (self.allow_attacks, "allowing attacks"),
        ];
        rules.into_iter().find_map(|(is_set, name)| is_set.then_some(name))
    }
}

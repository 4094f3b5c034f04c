use crate::Peg;

/// One disk going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk; 1 is the smallest.
    pub disk: u32,
    /// The peg it leaves.
    pub from: Peg,
    /// The peg it lands on.
    pub to: Peg,
}

impl Move {
    /// The move that takes this one back, whether or not the rules allow it.
    pub fn reversed(self) -> Move {
        Move { disk: self.disk, from: self.to, to: self.from }
    }
}

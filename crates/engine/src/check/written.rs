use crate::{Move, Peg};

/// A move as someone wrote it, which need not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The disk, if one is named.
    pub disk: Option<u32>,
    /// The peg it is to leave.
    pub from: Peg,
    /// The peg it is to land on.
    pub to: Peg,
}

impl Written {
    /// Stands for a peg that no puzzle has.
    pub const NO_PEG: Peg = Peg(u8::MAX);

    /// A move of the named disk, or of whichever is on top.
    pub fn new(disk: Option<u32>, from: Peg, to: Peg) -> Written {
        Written { disk, from, to }
    }

    #[inline]
    pub(crate) fn agrees_with(self, step: Move) -> bool {
        (self.from == step.from) & (self.to == step.to) & (self.disk.unwrap_or(step.disk) == step.disk)
    }
}

impl From<Move> for Written {
    fn from(step: Move) -> Written {
        Written::new(Some(step.disk), step.from, step.to)
    }
}

/// Why a move is refused. Where several hold, the first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It names a peg that the puzzle lacks.
    NoSuchPeg,
    /// It ends where it begins.
    SamePeg,
    /// There is no disk to take.
    EmptyPeg,
    /// The disk that it names is not the top one.
    WrongDisk,
    /// The rules allow no move between these pegs.
    Forbidden,
    /// The disk would cover a smaller one.
    LargerOnSmaller,
}

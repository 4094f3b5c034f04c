//! Tells which values of a wording are the move, from all the records that have that wording.
//!
//! ```text
//! 1 1 1 3      The first column counts up, so it is the step. The second is 1 in every other
//! 2 2 1 2      row, as only the disk is. The last two differ in every row, and with no word to
//! 3 1 3 2      say otherwise the source comes first.
//! ```

use arrayvec::ArrayVec;

use super::{Cue, DISK, Kind, SOURCE, Sense, Senses, TARGET, Token, Tokens, VALUE};

/// A record with more values than this is no move.
pub const MOST_VALUES: usize = 14;
/// Columns are told from this many rows.
pub const MOST_ROWS: usize = 32;

/// The values of one record.
pub type Values = ArrayVec<Token, MOST_VALUES>;

/// The places among a wording's values of the parts of its move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub from: Option<usize>,
    pub to: usize,
    pub disk: Option<usize>,
    pub step: Option<usize>,
    /// Where a number says how many disks are moved.
    count: Option<usize>,
    disk_is_sure: bool,
    is_directed: bool,
    /// Whether a third peg is named too, as in a call.
    has_third: bool,
    /// Whether it is an action of PDDL, whose places may be disks.
    is_plan: bool,
}

/// A record that names two pegs, or a disk and its target.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub from: Option<Token>,
    pub to: Token,
    pub disk: Option<Token>,
    pub step: Option<Token>,
    pub disk_is_sure: bool,
    /// Whether a word or an arrow says which peg is the source.
    pub is_directed: bool,
    pub scope: Scope,
    /// Whether a number says how many disks it moves.
    pub has_count: bool,
    /// Whether a value is missing, or there is a choice of pegs.
    pub is_spoilt: bool,
    pub glued: Option<Glued>,
}

/// What is glued to a recurring wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glued {
    Before,
    /// Before the first of several moves on a line.
    Title,
    After,
}

/// How many disks a candidate speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Scope {
    One,
    /// Its words are of disks or of the puzzle, and no number says how many.
    Vague,
    Several,
}

/// What the rows show of one column.
struct Column {
    kind: Kind,
    cue: Cue,
    varies: bool,
    counts: bool,
    /// Whether one value takes every other row, as the smallest disk does.
    alternates: bool,
    fits_pegs: bool,
    fits_disks: bool,
    may_be_size: bool,
}

/// The largest numbers that are a peg and a disk.
#[derive(Clone, Copy)]
pub struct Ranges {
    pub peg: u32,
    pub disk: u32,
    /// Whether larger numbers may be sizes of the text's own.
    pub allows_sizes: bool,
}

impl Column {
    fn new(rows: &[Values], index: usize, ranges: Ranges) -> Column {
        let values: ArrayVec<u32, MOST_ROWS> = rows.iter().map(|row| row[index].value).collect();
        let Token { kind, cue, .. } = rows[0][index];
        let is_number = kind == Kind::Number;
        let is_mostly_within = |most: u32| {
            let count = values.iter().filter(|&&value| value <= most).count();
            is_number && 4 * count >= 3 * values.len()
        };
        // Whether a test holds for so many eighths of the steps from row to row.
        let in_eighths = |eighths: usize, test: &dyn Fn(u32, u32) -> bool| {
            let count = values.windows(2).filter(|it| test(it[0], it[1])).count();
            is_number && values.len() > 2 && 8 * count >= eighths * (values.len() - 1)
        };
        let counts = in_eighths(6, &|a, b| a < b) || in_eighths(6, &|a, b| a > b);
        let takes_turns = |&value: &u32| in_eighths(7, &|a, b| (a == value) != (b == value));
        Column {
            kind,
            cue,
            varies: values.iter().any(|&value| value != values[0]),
            counts,
            alternates: !counts && values.iter().take(2).any(takes_turns),
            fits_pegs: is_mostly_within(ranges.peg),
            fits_disks: is_mostly_within(ranges.disk),
            may_be_size: ranges.allows_sizes && values[0] > 1,
        }
    }

    fn is_directed(&self) -> bool {
        SOURCE.contains(&self.cue) || TARGET.contains(&self.cue)
    }

    /// Whether it holds numbers that no word has claimed.
    fn is_free(&self) -> bool {
        self.kind == Kind::Number && matches!(self.cue, Cue::None | Cue::To)
    }

    /// Numbers that alternate and are too large are sizes of the text's own.
    fn is_size(&self) -> bool {
        self.alternates && !self.fits_disks && self.may_be_size
    }

    /// Whether it could be a peg, if no word calls it anything else.
    fn is_peg(&self) -> bool {
        match (self.kind, self.cue) {
            (_, Cue::Or | Cue::Support) => false,
            (Kind::Name, _) => true,
            (_, Cue::None | Cue::Peg | Cue::Via) => self.fits_pegs && !self.counts,
            _ => self.is_directed(),
        }
    }

    /// In "Move 1 to 3" and "Move disk: 1 -> 3" the verb's object is needed as a peg.
    fn could_be_source(&self) -> bool {
        matches!(self.cue, Cue::Disk | Cue::Object) && self.fits_pegs && !self.alternates
    }
}

impl Columns {
    /// `tokens` are those of the first row.
    pub fn learn(
        rows: &[Values],
        tokens: &[Token],
        senses: Senses,
        ranges: Ranges,
    ) -> Option<Self> {
        let columns = (0..rows[0].len()).map(|index| Column::new(rows, index, ranges));
        let mut columns: ArrayVec<Column, MOST_VALUES> = columns.collect();
        let is_bare_disk = |it: &Column| it.alternates && it.cue == Cue::None;
        if let Some(disk) = columns.iter().position(is_bare_disk) {
            columns[disk].fits_pegs &= columns.len() <= 2;
        }
        if let [.., source, target] = &mut columns[..]
            && (source.cue, source.kind, target.cue) == (Cue::From, Kind::Number, Cue::Support)
        {
            target.cue = Cue::To;
        }
        let is_plan = is_plan(tokens, &rows[0]);
        let target = || disk_and_target(&columns, tokens, senses);
        let (from, to) = match best_pair(rows, &columns) {
            _ if is_plan => (Some(1), 2),
            Some((from, to)) if columns[from].is_peg() || target().is_none() => (Some(from), to),
            _ => (None, target()?),
        };

        let others = || (0..columns.len()).filter(|&at| Some(at) != from && at != to);
        let find = |test: &dyn Fn(&Column) -> bool| others().find(|&at| test(&columns[at]));
        let cued = |cue| find(&|it| it.kind != Kind::Name && it.cue == cue);
        let named = cued(Cue::Disk).or(cued(Cue::Object));
        let named = named.filter(|&at| !columns[at].is_size());
        let alternating = find(&|it| it.alternates && it.cue != Cue::Step && !it.is_size());
        let could_be_disk = |it: &Column| it.is_free() && it.fits_disks && it.varies && !it.counts;
        let rivals = others().filter(|&at| could_be_disk(&columns[at])).count();
        let only_one = find(&could_be_disk).filter(|_| rivals == 1 && rows.len() > 2);
        let sure = named.or(alternating).or(only_one);
        let any_number = find(&|it| from.is_none() && it.kind == Kind::Number);
        let disk = sure.or(cued(Cue::Size)).or(any_number);

        let opening = others().find(|&at| at == 0 && columns[0].is_free());
        let step = find(&|it| it.cue == Cue::Step || it.counts).or(opening);
        let count = find(&|it| it.kind == Kind::Number && it.cue == Cue::Count && !it.counts);
        // Too few rows cannot tell a third peg from a disk that comes first.
        let no_pegs = [step, disk, opening.filter(|_| rows.len() < 3)];
        let is_third = |at: usize, from: usize| {
            let is_alike = columns[at].kind == columns[to].kind && columns[at].is_peg();
            let is_other =
                |row: &Values| ![row[from].value, row[to].value].contains(&row[at].value);
            is_alike && !no_pegs.contains(&Some(at)) && rows.iter().all(is_other)
        };
        let has_third = from.is_some_and(|from| others().any(|at| is_third(at, from)));
        let source = from.map_or(Cue::None, |from| columns[from].cue);
        let target = columns[to].cue;
        let is_cued = source != target && (source == Cue::From || target == Cue::To);
        let is_directed = is_plan || is_cued;
        (is_directed || !has_third).then(|| Columns {
            from,
            to,
            disk,
            step: step.filter(|_| step != disk),
            count: count.filter(|_| count != disk),
            disk_is_sure: sure.is_some(),
            is_directed,
            has_third,
            is_plan,
        })
    }

    /// Whether the rows have more than one pair of pegs.
    pub fn vary_in(&self, rows: &[Values]) -> bool {
        let pair = |row: &Values| (self.from.map(|from| row[from].value), row[self.to].value);
        rows.iter().any(|row| pair(row) != pair(&rows[0]))
    }

    pub fn bind(&self, values: &[Token], tokens: &[Token], senses: Senses) -> Candidate {
        let place = |at: usize| {
            let cue = match values[at].cue {
                Cue::Disk if self.is_plan => Cue::Support,
                Cue::Support => Cue::To,
                cue => cue,
            };
            Token { cue, ..values[at] }
        };
        let parts = [self.from, Some(self.to), self.disk];
        let has_void = parts.iter().flatten().any(|&at| values[at].is(Kind::Void));
        let is_spoilt = has_void || values.has_at(self.to + 1, Cue::Or);
        let is_call = |it: &[Token]| it[0].is(Kind::Word) && it[1].is("(") && it[0].touches(&it[1]);
        let says_move = senses.has(Sense::Verb) && self.disk_is_sure;
        let is_trace =
            self.has_third && !is_spoilt && (!says_move || tokens.windows(2).any(is_call));
        let is_of_tower = || senses.has_any(&[Sense::Disks, Sense::Whole]) || moves_pile(tokens);
        let scope = if self.count.is_some_and(|at| values[at].value > 1) || lists_disks(tokens) {
            Scope::Several
        } else if is_trace || (!self.disk_is_sure && is_of_tower()) {
            Scope::Vague
        } else {
            Scope::One
        };
        Candidate {
            from: self.from.map(place),
            to: place(self.to),
            disk: self.disk.map(|at| values[at]),
            step: self.step.map(|at| values[at]),
            has_count: self.count.is_some(),
            disk_is_sure: self.disk_is_sure,
            is_directed: self.is_directed,
            scope,
            is_spoilt,
            glued: None,
        }
    }
}

impl Candidate {
    /// Whether two say the same move, as far as both go.
    pub fn agrees_with(&self, other: &Candidate) -> bool {
        let parts = |it: &Candidate| [it.from, Some(it.to), it.disk];
        let mut pairs = parts(self).into_iter().zip(parts(other));
        pairs.all(|(a, b)| a.zip(b).is_none_or(|(a, b)| a.key() == b.key()))
    }

    /// Whether any line with other values in its places would be read in the same way.
    pub fn is_regular(&self) -> bool {
        let is_unsure = self.disk.is_some() && !self.disk_is_sure;
        self.from.is_some() && self.glued.is_none() && !self.has_count && !is_unsure
    }
}

/// The source and the target, as the two columns that are most like them.
fn best_pair(rows: &[Values], columns: &[Column]) -> Option<(usize, usize)> {
    let mut best = None;
    let varies = |column: &Column| u8::from(column.varies || rows.len() < 3);
    for (second, b) in columns.iter().enumerate().filter(|(_, it)| it.is_peg()) {
        for (first, a) in columns[..second].iter().enumerate() {
            let is_cued = b.is_directed() && (a.is_directed() || b.kind == Kind::Void);
            let is_source = a.is_peg() || (a.could_be_source() && b.cue != Cue::From);
            if !is_source || (a.kind != b.kind && !is_cued) {
                continue;
            }
            let is_reversed = (a.cue, b.cue) == (Cue::To, Cue::From);
            let differs = |row: &&Values| row[first].value != row[second].value;
            let cued = u8::from(SOURCE.contains(&a.cue)) + u8::from(TARGET.contains(&b.cue));
            let rank = (
                a.is_peg(),
                varies(a) + varies(b) + u8::from(cued == 2),
                if is_reversed { 2 } else { cued },
                [a.kind, b.kind] == [Kind::Name; 2],
                !a.alternates && !b.alternates,
                4 * rows.iter().filter(differs).count() > 3 * rows.len(),
                a.cue == Cue::Peg,
                first + 1 == second,
            );
            if best.is_none_or(|(best, _)| rank > best || (rank == best && cued == 0)) {
                let (from, to) = if is_reversed {
                    (second, first)
                } else {
                    (first, second)
                };
                best = Some((rank, (from, to)));
            }
        }
    }
    best.map(|(_, pair)| pair)
}

/// The column of the target in "disk 1 to C".
fn disk_and_target(columns: &[Column], tokens: &[Token], senses: Senses) -> Option<usize> {
    let to = columns.iter().position(|it| it.cue == Cue::To)?;
    let is_disk = |it: &&Column| DISK.contains(&it.cue) || it.alternates;
    let disk = columns.iter().find(is_disk)?;
    let target = tokens.each(VALUE).nth(to)?;
    let is_after_noun = |it: &[Token]| it[0].is(Sense::Peg) && it[1] == *target;
    let is_named = target.is(Kind::Name) || tokens.windows(2).any(is_after_noun);
    let is_peg = is_named || !disk.could_be_source();
    let has_source = columns.iter().any(|it| it.cue == Cue::From);
    (is_peg && !has_source && disk.kind == Kind::Number && !senses.has(Sense::Being)).then_some(to)
}

/// Whether it is an action of PDDL, `(move d1 d2 peg3)`, whose places may be disks.
fn is_plan(tokens: &[Token], values: &[Token]) -> bool {
    let is_action = tokens.has_at(0, "(") && tokens.has_at(1, Sense::Verb) && values.len() == 3;
    is_action && values[0].is(Cue::Disk) && values.has_only([Cue::Disk, Cue::Peg])
}

/// Whether it has "the tower from".
fn moves_pile(tokens: &[Token]) -> bool {
    let mut phrases = tokens.windows(3).filter(|it| !it[0].is(VALUE));
    phrases.any(|it| it[1].is(Sense::Peg) && it[2].is(Sense::From) && it[2].length > 2)
}

/// Whether it has "disks 1 and 2", or "disks 1-2".
fn lists_disks(tokens: &[Token]) -> bool {
    tokens.array_windows().any(|[noun, first, link, second]| {
        let is_list = || link.is(Sense::And) || (noun.is(Sense::Disks) && link.is(",-&"));
        first.is(Cue::Disk) && second.is(Kind::Number) && !second.is(SOURCE) && is_list()
    })
}

#[cfg(test)]
mod tests {
    use crate::judge::read::form::tests::survey;

    /// The disk, the source and the target of the second row.
    fn second_move(text: &str) -> String {
        let candidate = survey(text).records[1].candidate.clone().unwrap();
        let parts = [candidate.disk, candidate.from, Some(candidate.to)];
        parts
            .map(|part| part.map_or("_", |token| &text[token.span()]))
            .concat()
    }

    #[test]
    fn the_rows_show_which_column_is_which() {
        for (text, parts) in [
            ("1 1 1 3\n2 2 1 2\n3 1 3 2", "212"),
            ("1 3 1\n1 2 2\n3 2 1", "212"),
            ("Move 1 to 3\nMove 1 to 2\nMove 3 to 2", "_12"),
            ("Move 1 to 3\nMove 2 to 2\nMove 1 to 2", "2_2"),
            ("to C from A\nto B from A", "_AB"),
        ] {
            assert_eq!(second_move(text), parts, "{text}");
        }
    }
}

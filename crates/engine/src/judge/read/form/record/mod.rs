//! Parts a text into records, each of which holds at most one move.
//!
//! ```text
//! A->C, A->B            two records
//! - from: C             one record, since neither line is a move alone
//!   to: B  (at last!)   and the remark is no part of its wording
//! ```

mod cut;
pub mod table;

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use super::{
    Candidate, Cue, DISK, Glued, Kind, SOURCE, Sense, Senses, TARGET, Token, Tokens, VALUE, Value,
    token,
};
pub use cut::fold_brackets;

/// The words that a move needs no others than.
const PLAIN: [Sense; 15] = {
    use Sense::*;
    [
        From, To, FromAfter, ToAfter, On, Peg, Disk, Verb, Step, Filler, Ordinal, Article, Or,
        Counter, Being,
    ]
};
const ROLES: [Sense; 3] = [Sense::Source, Sense::Spare, Sense::Target];
const DIRECTIONS: [Sense; 4] = [Sense::From, Sense::To, Sense::FromAfter, Sense::ToAfter];

#[derive(Clone, Debug)]
pub struct Record {
    pub tokens: Range<usize>,
    /// In the middle of a run those are an earlier record's, and this one is so many bytes later.
    pub shift: usize,
    /// A hash of the record with its numbers and names taken out.
    pub wording: u64,
    /// The senses of all its words.
    pub senses: Senses,
    /// Whether it has nothing but the words of a move, and is no heading.
    pub is_plain: bool,
    pub ends_with_colon: bool,
    pub candidate: Option<Candidate>,
}

pub fn records(tokens: &mut [Token]) -> Vec<Record> {
    let mut pieces = cut::pieces(tokens);
    join_fields(tokens, &mut pieces);
    let records = pieces.into_iter().map(|piece| {
        hide_remarks(&mut tokens[piece.clone()]);
        Record::new(tokens, piece)
    });
    records.collect()
}

/// A token as part of a wording: any number is like another, and so is any name. Articles, lead
/// words and punctuation are left out.
pub fn symbol(token: &Token) -> Option<Value> {
    use Sense::{Article, Disk, Disks, Filler, Ordinal, Peg};
    match token.kind {
        Kind::Word if token.has_any(&[Disk, Disks]) => Some((Kind::Word, 0)),
        Kind::Word if token.has_any(&DIRECTIONS) => Some(token.key()),
        Kind::Word => (!token.has_any(&[Article, Peg, Filler, Ordinal])).then(|| token.key()),
        Kind::Arrow | Kind::BackArrow => Some((token.kind, 0)),
        kind => token.is(VALUE).then_some((kind, 0)),
    }
}

fn is_strange(token: &Token) -> bool {
    token.is(Kind::Word) && !token.has_any(&PLAIN) && !token.has_any(&ROLES)
}

impl Record {
    pub fn has(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    pub fn has_any(&self, senses: &[Sense]) -> bool {
        self.senses.has_any(senses)
    }

    /// Whether it has a candidate that passes a test.
    pub fn holds(&self, test: impl FnOnce(&Candidate) -> bool) -> bool {
        self.candidate.as_ref().is_some_and(test)
    }

    /// Whether the next record follows on the same line.
    pub fn runs_into(&self, next: &Record) -> bool {
        self.tokens.end == next.tokens.start
    }

    /// Whether words stand before its move, other than those that lead a move in.
    pub fn has_lead_in(&self) -> bool {
        !self.is_plain && self.holds(|it| matches!(it.glued, Some(Glued::Before | Glued::Title)))
    }

    fn new(all: &[Token], range: Range<usize>) -> Record {
        let tokens = &all[range.clone()];
        let mut wording = FxHasher::default();
        for token in tokens {
            if let Some(symbol) = symbol(token) {
                (symbol, token.cue).hash(&mut wording);
            }
        }
        let senses: Senses = tokens.iter().map(Token::senses).collect();
        // "Source: A, Target: C" sets out the puzzle.
        let says_move = senses.has_any(&DIRECTIONS) || senses.has(Sense::Verb);
        let is_plain = !tokens.iter().any(is_strange) && (says_move || !senses.has_any(&ROLES));
        let last = tokens.iter().rfind(|token| !token.is("*"));
        let ends_with_colon = last.is_some_and(|last| last.is(":?"));
        Record {
            tokens: range,
            shift: 0,
            wording: wording.finish(),
            senses,
            is_plain: is_plain && !ends_with_colon,
            ends_with_colon,
            candidate: None,
        }
    }
}

/// The parts of a move that a piece gives, if it has nothing else.
#[derive(Clone, Copy, Default)]
struct Fields {
    from: bool,
    to: bool,
    step: bool,
    disk: Option<u32>,
}

impl Fields {
    fn of(piece: &[Token]) -> Option<Fields> {
        let mut fields = Fields::default();
        for token in piece {
            match token.cue {
                // In "de A a la torre de C" the second peg has the wrong cue.
                Cue::From | Cue::To if fields.from || fields.to => {
                    (fields.from, fields.to) = (true, true)
                }
                Cue::From => fields.from = true,
                Cue::To => fields.to = true,
                Cue::Step => fields.step = true,
                Cue::Disk => fields.disk = Some(token.value),
                _ if token.is(VALUE) || is_strange(token) => return None,
                _ => {}
            }
        }
        Some(fields).filter(|it| it.from || it.to || it.step || it.disk.is_some())
    }

    fn is_move(self) -> bool {
        self.to && (self.from || self.disk.is_some())
    }

    /// Both together, if the later ones go on where these stop.
    fn and(self, later: Fields, is_joined: bool) -> Option<Fields> {
        let repeats = self.from & later.from || self.to & later.to || self.step & later.step;
        let disks = self.disk.zip(later.disk);
        let disks_clash = disks.is_some_and(|(a, b)| a != b || self.is_move());
        let is_over = self.is_move() && (!is_joined || later.is_move());
        (!repeats && !disks_clash && !is_over).then_some(Fields {
            from: self.from || later.from,
            to: self.to || later.to,
            step: self.step || later.step,
            disk: self.disk.or(later.disk),
        })
    }
}

/// Joins the pieces of a move that is given field by field. A tag may stand between two.
fn join_fields(tokens: &[Token], pieces: &mut Vec<Range<usize>>) {
    let mut joined: Vec<Range<usize>> = Vec::with_capacity(pieces.len());
    // The fields so far, the index of their record, and whether that has several pieces.
    let mut open: Option<(Fields, usize, bool)> = None;
    for piece in pieces.drain(..) {
        let own = &tokens[piece.clone()];
        let fields = Fields::of(own);
        if let Some(((earlier, at, is_joined), later)) = open.zip(fields)
            && let Some(sum) = earlier.and(later, is_joined)
        {
            joined.truncate(at + 1);
            joined[at].end = piece.end;
            open = Some((sum, at, true));
            continue;
        }
        if !open.is_some_and(|(_, at, _)| joined.len() - at < 3 && is_inert(own)) {
            open = fields.map(|fields| (fields, joined.len(), false));
        }
        joined.push(piece);
    }
    *pieces = joined;
}

/// Whether a piece is a tag, a position or a field of another kind.
fn is_inert(piece: &[Token]) -> bool {
    let is_field = piece.has_at(1, ":") && piece.len() > 2;
    !piece.has(VALUE) && (piece[0].is("<") || piece[0].is(Kind::Hidden) || is_field)
}

/// Hides what a move says in passing: in parentheses, or after it and a mark.
fn hide_remarks(record: &mut [Token]) {
    if !record.has(TARGET) {
        return;
    }
    let mut open = None;
    for at in 0..record.len() {
        if record[at].is("(") {
            open = Some(at);
        } else if let Some(open) = open.take_if(|_| record[at].is(")")) {
            let inside = &record[open..at];
            let is_field = inside.has(VALUE) && !inside.iter().any(is_strange);
            if !is_field && inside.count([SOURCE, TARGET]) < 2 && !inside.has(Cue::Or) {
                token::hide(&mut record[open..=at]);
            }
        }
    }
    if let Some(start) = closing_remark(record) {
        token::hide(&mut record[start..]);
    }
}

/// Where a remark begins after a whole move.
fn closing_remark(record: &[Token]) -> Option<usize> {
    let is_peg = |&at: &usize| record[at].is(VALUE) && record[at].is([SOURCE, TARGET]);
    let mut pegs = (0..record.len()).filter(is_peg);
    let first = pegs.next()?;
    let has_disk = record[..first].each(Kind::Number).any(|it| it.is(DISK));
    let last_peg = pegs.next().or(has_disk.then_some(first))?;
    let rest = &record[last_peg..];
    let is_remark = |word: &Token| is_strange(word) || word.is(Sense::Being);
    let lead = &rest[..rest.iter().position(is_remark)?];
    let mark = lead.rfind(",;:.#|-/").max(lead.rfind(Kind::Arrow))?;
    let is_field = rest.len() - mark < 5 && rest[mark..].has(VALUE);
    (!is_field && !rest.has([Cue::Or, Cue::Via])).then_some(last_peg + mark)
}

#[cfg(test)]
mod tests {
    use crate::judge::read::form::tests::survey;

    fn records(text: &str) -> Vec<&str> {
        let survey = survey(text);
        let records = survey.records.iter().filter(|it| it.candidate.is_some());
        records
            .map(|record| text[survey.span(record)].trim_matches([',', ';', ' ']))
            .collect()
    }

    #[test]
    fn a_record_holds_one_move() {
        assert_eq!(records("A->C, then A->B"), ["A->C", "then A->B"]);
        assert_eq!(records("[1,0,2],[2,0,1]"), ["[1,0,2]", "[2,0,1]"]);
        assert_eq!(records("go 1:A-C;2:A-B;1:C-B"), ["1:A-C", "2:A-B", "1:C-B"]);
        assert_eq!(
            records("to: C\nfrom: A\nto: B\nfrom: A"),
            ["to: C\nfrom: A", "to: B\nfrom: A"]
        );
        assert_eq!(records("to,from\nC,A"), ["C,A"]);
    }

    #[test]
    fn a_lead_word_or_a_remark_leaves_the_wording_as_it_is() {
        let text =
            "disk 1 from A to C\nThen disk 2 (a big one) from A to B, which frees C for more";
        let records = survey(text).records;
        assert_eq!(records[0].wording, records[1].wording);
    }
}

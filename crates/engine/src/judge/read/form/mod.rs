//! The stages that find, by form alone, what in a text could be a move.
//!
//! ```text
//! text ─▶ lexer ─▶ names ─▶ cue ─▶ position ─▶ record ─▶ wording ─▶ columns ─▶ candidates
//! ```
//!
//! A program prints its moves from one or two statements, and a model writes its list in one
//! form. So nothing here tries to understand a line: it finds the wording that recurs, in any
//! language, and known words only settle which value is which.

pub mod columns;
mod cue;
pub mod lexer;
pub mod lexicon;
pub mod names;
pub mod position;
pub mod record;
mod runs;
pub mod token;
pub mod wording;

use std::ops::Range;

use super::event::Standing;
use crate::answer::puzzle::Puzzle;
pub use columns::{Candidate, Glued, Scope};
pub use lexer::Lexer;
pub use lexicon::{Sense, Senses, Spelling};
pub use position::Drawing;
pub use record::Record;
pub use token::{Cue, DISK, Kind, SIGN, SOURCE, TARGET, Token, Tokens, VALUE, Value};
use wording::Ending;
pub use wording::Miss;

/// What a text has shown of its form, which holds for the rest of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// `None` until they have been learnt.
    names: Option<Vec<lexicon::WordId>>,
    layouts: Vec<position::Layout>,
    header: Option<record::table::Header>,
    pub wordings: wording::Wordings,
    /// Whether disks may have sizes for numbers, as a program's may, and a reply's may not.
    pub allows_sizes: bool,
}

/// A stretch of text, after all the stages.
pub struct Survey<'a> {
    pub text: &'a [u8],
    pub puzzle: &'a Puzzle,
    pub tokens: Vec<Token>,
    /// In the order of the text, as the records are.
    pub drawings: Vec<Drawing>,
    pub records: Vec<Record>,
    pub habits: Habits,
    pub labels: names::LabelTokens,
    ranges: columns::Ranges,
    /// The hashes of the wordings that recur most.
    recurring: Vec<u64>,
}

impl<'a> Survey<'a> {
    /// Surveys a text from an offset on.
    pub fn new(text: &'a [u8], start: usize, puzzle: &'a Puzzle, habits: &Habits) -> Survey<'a> {
        let runs = runs::find(text, start);
        let skipping = |runs| Survey::skipping(runs, text, start, puzzle, habits.clone());
        let survey = skipping(&runs).or_else(|| skipping(&[]));
        survey.expect("only a run can fail")
    }

    /// `None` if the records of a run cannot be copied from its head.
    fn skipping(
        runs: &[runs::Run],
        text: &'a [u8],
        start: usize,
        puzzle: &'a Puzzle,
        mut habits: Habits,
    ) -> Option<Survey<'a>> {
        let labels = names::LabelTokens::new(puzzle);
        let mut tokens = labels.lexer.tokens_outside(text, start, runs);
        labels.join_phrases(&mut tokens);

        let learn_names = || names::learn(&tokens, &labels, !puzzle.labels().are_given);
        let names = habits.names.get_or_insert_with(learn_names);
        names::mark(&mut tokens, names);
        record::fold_brackets(&mut tokens);
        cue::assign(&mut tokens, puzzle.disks());

        let mut drawings = record::table::apply(&mut tokens, puzzle, &mut habits.header);
        drawings.extend(position::take(&mut tokens, puzzle, &mut habits.layouts));
        drawings.sort_by_key(|drawing| drawing.tokens.start);

        let numbers = puzzle.labels().numbers().unwrap_or_default();
        let ranges = columns::Ranges {
            peg: numbers.into_iter().fold(puzzle.pegs() as u32, u32::max),
            disk: puzzle.disks(),
            allows_sizes: habits.allows_sizes,
        };
        let mut records = record::records(&mut tokens);
        let recurring = wording::bind(&mut records, &tokens, ranges, &mut habits.wordings);
        let records = runs::fill(records, runs, &tokens, text)?;
        Some(Survey {
            text,
            puzzle,
            tokens,
            drawings,
            records,
            habits,
            labels,
            ranges,
            recurring,
        })
    }

    pub fn tokens_of(&self, record: &Record) -> &[Token] {
        &self.tokens[record.tokens.clone()]
    }

    /// The bytes of a record, less any position or comma at its ends.
    pub fn span(&self, record: &Record) -> Range<usize> {
        let mut tokens = record.tokens.clone();
        let is_earlier = |drawing: &Drawing| drawing.tokens.start < tokens.start;
        let next = self.drawings.partition_point(is_earlier);
        for drawing in self.drawings[next.saturating_sub(1)..].iter().take(3) {
            let Range { start, end } = drawing.tokens;
            let is_inside = |at: usize| tokens.start < at && at < tokens.end;
            if is_inside(start) && !self.tokens[start..tokens.end].has(VALUE) {
                tokens.end = start;
            } else if is_inside(end) && !self.tokens[tokens.start..end].has(VALUE) {
                tokens.start = end;
            }
        }
        let span = token::span_of(&self.tokens[tokens]);
        span.start + record.shift..span.end + record.shift
    }

    /// Whether a record's wording comes with more than one pair of pegs.
    pub fn recurs(&self, record: &Record) -> bool {
        let wording = self.habits.wordings.get(&record.wording);
        wording.is_some_and(|it| it.recurs)
    }

    /// What speaks for a candidate being a move, from its record alone.
    pub fn standing(&self, record: &Record, candidate: &Candidate) -> Standing {
        if self.recurs(record) {
            return Standing::Listed;
        }
        let (tokens, to) = (self.tokens_of(record), candidate.to);
        let is_marked = candidate.is_directed || !to.is(Kind::Number) || to.is(Cue::Second);
        let is_sum = tokens.each(Kind::Mark).any(|mark| !mark.is(",-|\t"));
        let changes_peg = candidate.from.is_some_and(|from| from.value != to.value);
        let is_row = !is_sum && changes_peg && tokens.count(VALUE) <= 3;
        // `[1, 2, 3]` alone is likelier to be the tower than a move.
        let mut numbers = token::numbers(tokens);
        numbers.sort_unstable();
        let has_each_disk = numbers.into_iter().eq(1..=self.ranges.disk);
        let is_tower = !candidate.is_directed && self.ranges.disk > 2 && has_each_disk;
        let is_prompted = candidate.glued == Some(Glued::Before) && record.has(Sense::Prompt);
        let is_plain = record.is_plain || is_prompted || candidate.glued == Some(Glued::Title);
        if is_plain && !is_tower && (is_marked || is_row) {
            Standing::Plain
        } else if is_marked {
            Standing::Loose
        } else {
            Standing::Faint
        }
    }

    /// The numbers of the disks in the drawings, smallest first, if the first is a tower of others.
    pub fn sizes(&self) -> Vec<u32> {
        let disks = self.puzzle.disks();
        let tower = self.drawings.first().filter(|it| it.is_tower(disks));
        tower.map(Drawing::sorted_disks).unwrap_or_default()
    }

    pub fn span_of_drawing(&self, drawing: &Drawing) -> Range<usize> {
        token::span_of(&self.tokens[drawing.tokens.clone()])
    }

    /// The records that are candidates, with their indices.
    pub fn candidates(&self) -> impl Iterator<Item = (usize, &Record, &Candidate)> + Clone {
        let records = self.records.iter().enumerate();
        records.filter_map(|(index, record)| Some((index, record, record.candidate.as_ref()?)))
    }

    /// The nearest candidate before a record and the nearest after it, if they are near.
    pub fn candidates_around(&self, index: usize) -> [Option<&Candidate>; 2] {
        let mut before = self.records[..index].iter().rev().take(8);
        let mut after = self.records[index + 1..].iter().take(8);
        let earlier = before.find_map(|record| record.candidate.as_ref());
        [earlier, after.find_map(|record| record.candidate.as_ref())]
    }

    /// Whether a record says the move before it once more, in other words on the same line.
    pub fn restates(&self, index: usize) -> bool {
        let [earlier, record] = &self.records[index.saturating_sub(1)..=index] else {
            return false;
        };
        let both = earlier.candidate.as_ref().zip(record.candidate.as_ref());
        earlier.runs_into(record)
            && earlier.wording != record.wording
            && both.is_some_and(|(a, b)| a.agrees_with(b) && a.scope == b.scope)
    }

    /// How a record falls short of a move: of a recurring wording, or of a plain one.
    pub fn miss(&self, index: usize) -> Option<Miss> {
        let record = &self.records[index];
        let tokens = self.tokens_of(record);
        let is_plain_move = record.is_plain && record.holds(|it| it.is_directed);
        if is_plain_move || self.recurs(record) || !tokens.has(VALUE) {
            return None;
        }
        let is_last = index + 1 == self.records.len();
        let rest = &self.text[token::span_of(tokens).end..];
        let ending = match is_last {
            false => Ending::GoesOn,
            true if rest.iter().all(|&byte| byte == b' ') => Ending::Abrupt,
            true => Ending::Last,
        };
        let miss_of = |hash| self.habits.wordings[hash].miss(tokens, self.ranges, ending);
        let miss = self.recurring.iter().find_map(miss_of);
        if miss.is_some() || !record.is_plain {
            return miss;
        }
        let bracket = tokens.rfind([Kind::Open, Kind::Close]);
        if is_last && bracket.is_some_and(|at| tokens[at].is("[") && tokens[at..].has(VALUE)) {
            return Some(Miss::CutShort);
        }
        let says_move = record.has(Sense::From) && record.has_any(&[Sense::Verb, Sense::Disk]);
        let lacks_target = says_move && tokens.has(Cue::From) && record.candidate.is_none();
        lacks_target.then_some(Miss::Near)
    }

    /// Whether a record stands for moves that are left out.
    pub fn is_omission(&self, record: &Record) -> bool {
        use Sense::{Continuation, Omission, On, Prompt, Steps};
        if record.candidate.is_some() || record.has(Prompt) {
            return false;
        }
        let tokens = self.tokens_of(record);
        let is_so_on = |it: &[Token]| it[0].is(Continuation) && it[0].length == 2 && it[1].is(On);
        let is_spoken = record.has(Omission) || tokens.windows(2).any(is_so_on);
        let is_of_moves = !tokens.has(Kind::Word) || record.has_any(&[Continuation, Steps]);
        is_spoken || (tokens.has(Kind::Ellipsis) && is_of_moves)
    }

    /// Whether a record only holds a list together, or goes with a position on its line.
    pub fn is_frame(&self, record: &Record) -> bool {
        let tokens = self.tokens_of(record);
        if tokens.has(VALUE) || tokens.has(Kind::Ellipsis) {
            return false;
        }
        let words = tokens.count(Kind::Word);
        let opens_list = words == 1 && tokens.has_last(Kind::Open);
        let has_position = tokens.has(Kind::Hidden) && words < 4;
        tokens.has_only("[](){},;") || opens_list || has_position
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The survey of a text about three disks.
    pub fn survey(text: &str) -> Survey<'_> {
        Survey::new(
            text.as_bytes(),
            0,
            Box::leak(Box::new(Puzzle::classic(3).unwrap())),
            &Habits::default(),
        )
    }

    /// The text of the tokens that pass a test, with spaces between.
    pub fn marked(text: &str, test: impl Fn(&Token) -> bool) -> String {
        let tokens = survey(text).tokens.into_iter().filter(test);
        tokens
            .map(|token| &text[token.span()])
            .collect::<Vec<_>>()
            .join(" ")
    }
}

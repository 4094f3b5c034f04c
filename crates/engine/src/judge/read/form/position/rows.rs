//! Finds what may be the stack of one peg: `[3, 2]`, `Peg A: 3 2`, `B is empty`, or `| 3 2`.

use std::ops::Range;

use super::{Cue, Kind, SIGN, Sense, Token, Tokens, VALUE, token};

/// At most this many tokens stand between two stacks of a position.
const LONGEST_GAP: usize = 7;

#[derive(Default)]
pub struct Row {
    /// Where it begins, with its label.
    pub start: usize,
    pub label: Option<usize>,
    /// The disks, with any brackets around them.
    pub disks: Range<usize>,
    /// How many of its numbers are not zero.
    pub count: usize,
    /// False for a line of bare numbers.
    pub is_listed: bool,
    /// Whether it has no brackets, so that only its label marks it.
    pub needs_label: bool,
    /// Whether it has brackets, or a label that names a peg.
    pub is_sure: bool,
}

impl Row {
    fn bare(tokens: &[Token], disks: Range<usize>) -> Row {
        let is_disk = |token: &&Token| token.is(Kind::Number) && token.value > 0;
        Row {
            start: disks.start,
            count: tokens[disks.clone()].iter().filter(is_disk).count(),
            disks,
            ..Row::default()
        }
    }

    /// Whether the next row could be the next stack of the same position.
    pub fn leads_to(&self, next: &Row, tokens: &[Token]) -> bool {
        let gap = &tokens[self.disks.end..next.start];
        if !self.is_listed {
            return gap.len() == 1;
        }
        gap.len() <= LONGEST_GAP
            && gap.count(Kind::Open) == gap.count(Kind::Close)
            && gap.count([Kind::Word, Kind::Name]) <= 1
            && !gap.has([Kind::Number, Kind::Arrow, Kind::Hidden])
    }
}

/// The rows that have brackets or a label.
pub fn listed(tokens: &[Token]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let row = labelled(tokens, at).or_else(|| bracketed(tokens, at));
        at = row.as_ref().map_or(at + 1, |row| row.disks.end);
        rows.extend(row);
    }
    rows
}

fn is_in_stack(token: &Token) -> bool {
    matches!(token.kind, Kind::Number | Kind::Void) || token.is(",-|_\t") || token.is(Sense::Empty)
}

fn bracketed(tokens: &[Token], open: usize) -> Option<Row> {
    tokens.get(open).filter(|token| token.is(Kind::Open))?;
    let ends_stack = |&at: &usize| !is_in_stack(&tokens[at]) || tokens[at].is("|");
    let close = (open + 1..tokens.len()).find(ends_stack)?;
    (tokens[close].is(Kind::Close)).then(|| Row {
        is_listed: true,
        is_sure: true,
        ..Row::bare(tokens, open..close + 1)
    })
}

/// The label at a place, where its stack begins, and whether a sign or a verb links the two.
fn label(tokens: &[Token], at: usize) -> Option<(usize, usize, bool)> {
    use Sense::{Being, Disk, Disks, From, Peg, Step, Steps, To, Verb, Whole};
    if tokens[at].is(Kind::Word) && tokens.has_at(at + 1, Kind::Word) {
        return None;
    }
    let has_noun = tokens[at].is(Peg) && tokens.has_at(at + 1, VALUE);
    let name = at + usize::from(has_noun);
    let is_word = tokens[name].is(Kind::Word);
    if !is_word && !tokens[name].is(VALUE) {
        return None;
    }
    let mut is_linked = false;
    let mut end = name + 1;
    for token in tokens[end..].iter().take(5) {
        let is_weak_link = token.is(Kind::Arrow) && has_noun || token.is(Being) && !is_word;
        let is_late_noun = token.is(Peg) && !has_noun && !is_linked;
        let is_noun = !is_word && (token.has_any(&[Disk, Disks]) || is_late_noun);
        is_linked |= token.is(":=") || is_weak_link;
        if !token.is(":=*)") && !is_weak_link && !is_noun {
            break;
        }
        end += 1;
    }
    let is_field = tokens[name].has_any(&[Disk, Disks, From, To, Step, Steps, Verb, Whole]);
    let is_named = has_noun || tokens[name].is(Kind::Name);
    let is_label = is_linked || is_named || (is_word && opens_line(tokens, at));
    (is_label && !is_field).then_some((name, end, is_linked))
}

fn opens_line(tokens: &[Token], at: usize) -> bool {
    let mut before = tokens[..at].iter().rev().take(3);
    let last = before.find(|token| !token.is(Kind::Mark));
    last.is_none_or(|last| last.is(Kind::Break))
}

fn labelled(tokens: &[Token], at: usize) -> Option<Row> {
    let (name, start, is_linked) = label(tokens, at)?;
    let labelled = |row| Row {
        start: at,
        label: Some(name),
        is_listed: true,
        ..row
    };
    if let Some(row) = bracketed(tokens, start) {
        return Some(labelled(row));
    }
    let begins_row = |at| label(tokens, at).is_some_and(|(.., is_linked)| is_linked);
    let mut end = start;
    while tokens.get(end).is_some_and(is_in_stack) && !begins_row(end) {
        end += 1;
    }
    let ends_line = end == tokens.len() || tokens[end].is(Kind::Break);
    let is_closed =
        ends_line || tokens[end].is(";.*)]}/") || tokens[end].is(Sense::And) || begins_row(end);
    let row = Row {
        needs_label: true,
        is_sure: name > at || tokens[name].is(Kind::Name),
        ..Row::bare(tokens, start..end)
    };
    // In "from A to C:" the colon belongs to the sentence.
    let is_in_move = tokens[name].is([Cue::From, Cue::To]) && !opens_line(tokens, at);
    let is_part_of_move = is_in_move && row.count == 0;
    let is_set_off = is_linked || (opens_line(tokens, at) && ends_line);
    (is_closed && is_set_off && !is_part_of_move).then(|| labelled(row))
}

/// The lines that hold nothing but numbers and signs, other than a rule such as `-----`.
pub fn bare(tokens: &[Token]) -> Vec<Row> {
    let is_bare = |line: &Range<usize>| {
        let line = &tokens[line.clone()];
        let is_rule = line.iter().all(|it| it.is(SIGN) && it.length > 2);
        !is_rule && line.iter().all(|it| it.is(Kind::Number) || it.is(SIGN))
    };
    let lines = token::lines(tokens).into_iter().filter(is_bare);
    lines.map(|line| Row::bare(tokens, line)).collect()
}

/// The disk at each peg's place in a line, or 0, if it has just one place for each.
pub fn places(line: &[Token], pegs: usize) -> Option<Vec<u32>> {
    let numbers = super::numbers(line);
    if numbers.len() == pegs {
        return Some(numbers);
    }
    let mut places = Vec::new();
    for cell in line.chunk_by(|token, next| token.touches(next) && !token.is("\t")) {
        match super::numbers(cell)[..] {
            [] if cell.has_only("[]\t") => {}
            [] => places.push(0),
            [disk] => places.push(disk),
            _ => return None,
        }
    }
    (places.len() == pegs).then_some(places)
}

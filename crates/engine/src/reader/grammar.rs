//! Learns the shape of a text's moves from its first lines, and then reads any line by that shape.

use std::collections::{HashMap, HashSet};

use super::phrase::{Cut, ends_prompt, phrases, skeleton, values, vocabulary};
use super::roles::Table;
use super::shape::{Found, Naming, Shape, is_bare};
use super::token::{Kind, Lexer, Line, Token};
use super::{Piece, Rest};
use crate::check::Written;

use crate::{Labels, Result};

/// How many of the commonest skeletons are tried as shapes.
const CANDIDATES: usize = 16;

pub(super) struct Grammar {
    /// The main shape, and any other wording that the same program uses.
    shapes: Vec<Shape>,
    /// Whether a line may hold many moves.
    many: bool,
    /// Whether a remark may follow a move.
    remarks: bool,
    /// The vocabulary of each kind of line that keeps coming between moves, and holds none.
    recurring: HashSet<u64>,
    /// Where the first move begins.
    pub start: usize,
}

/// All the phrases that have one skeleton.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub rows: Vec<&'a [Token]>,
    lines: Vec<usize>,
    weight: f64,
    repeated: bool,
    headed: bool,
}

/// A group that reads as moves.
pub(super) struct Candidate<'a> {
    pub shape: Shape,
    pub group: Group<'a>,
    /// Whether its moves mostly go between two different pegs of this puzzle.
    pub plausible: bool,
    pub plural: bool,
}

impl Candidate<'_> {
    fn merit(&self) -> f64 {
        let factor = |holds, factor| if holds { factor } else { 1.0 };
        self.group.weight * factor(self.shape.directed, 2.5) * factor(!self.plausible, 0.1) * factor(self.plural, 0.2)
    }
}

/// The shapes that some lines could have, likeliest first.
pub(super) fn candidates<'a>(text: &[u8], lines: &'a [Line], labels: &Labels) -> Vec<Candidate<'a>> {
    let mut groups: HashMap<u64, Group> = HashMap::new();
    for (number, line) in lines.iter().enumerate() {
        for (cut, phrase) in phrases(text, &line.tokens) {
            let group = groups.entry(skeleton(phrase)).or_default();
            group.rows.push(phrase);
            group.lines.push(number);
            group.repeated |= cut == Cut::Repeated;
            group.headed |= cut == Cut::Head;
            group.weight += match cut {
                Cut::Whole | Cut::Repeated => 1.0,
                Cut::Head => 0.75,
                Cut::Tail => 0.25,
            };
        }
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    let place = |group: &Group| (group.rows[0][0].start, group.rows[0].len());
    groups.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(place(b).cmp(&place(a))));
    let candidate = |group: Group<'a>| {
        let above = lines[..group.lines[0]].iter().rev().find(|line| !line.tokens.is_empty());
        let table = Table { text, rows: &group.rows, heading: above.map_or(&[], |line| &text[line.span.clone()]) };
        let (shape, plural) = (table.shape(labels)?, table.is_plural());
        let sensible = |row: &&&[Token]| {
            shape.read(row).is_some_and(|Found { written: Written { from, to, .. }, .. }| {
                from != to && from.max(to) != Written::NO_PEG
            })
        };
        let plausible = 2 * group.rows.iter().filter(sensible).count() >= group.rows.len();
        let abbreviates = shape.directed && !shape.has_words() && has_ellipsis(group.rows[0]);
        let prose = (shape.has_words() && !shape.directed && !plausible) || (plural && group.rows.len() == 1);
        (!prose && !abbreviates).then_some(Candidate { shape, group, plausible, plural })
    };
    let mut candidates: Vec<Candidate> = groups.into_iter().take(CANDIDATES).filter_map(candidate).collect();
    candidates.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
    candidates
}

fn first_word(shape: &Shape) -> Option<Kind> {
    shape.sample.iter().map(|token| token.kind).find(|kind| kind.is_word())
}

impl Grammar {
    /// `None` if no line looks like a move.
    pub fn learn(text: &[u8], lexer: &Lexer, labels: &Labels) -> Result<Option<Grammar>> {
        let lines: Vec<Line> = lexer.lines(text, 0).filter(|line| !line.tokens.is_empty() && !line.continues).collect();
        let mut others = candidates(text, &lines, labels).into_iter();
        let Some(Candidate { shape, group, .. }) = others.next() else { return Ok(None) };
        let inside = group.lines[0]..group.lines[group.lines.len() - 1];
        let recurs = |times: usize| times >= 3 || (times >= 2 && 2 * times + 1 >= group.rows.len());
        let mut grammar = Grammar {
            many: group.repeated,
            remarks: group.headed,
            recurring: HashSet::new(),
            start: group.rows[0][0].start,
            shapes: vec![shape],
        };
        // A title can begin like a move, so remarks are believed only among the moves.
        grammar.remarks &= grammar.shapes[0].directed;
        let whole = |number: &usize| lines[*number].tokens.len() == grammar.shapes[0].cells.len();
        let (first_whole, last_whole) = (group.lines.iter().position(whole), group.lines.iter().rposition(whole));
        if let Some((first, last)) = first_whole.zip(last_whole)
            && !grammar.many
            && group.lines[first..last].iter().all(whole)
            && 2 * (last - first + 1) > group.lines.len()
        {
            (grammar.remarks, grammar.start) = (false, group.rows[first][0].start);
        }

        let mut moving = HashSet::from([vocabulary(&grammar.shapes[0].sample)]);
        moving.retain(|_| grammar.shapes[0].has_words());
        for other in others.filter(|other| other.shape.directed && other.plausible && !other.plural) {
            let unread =
                |&&number: &&usize| inside.contains(&number) && grammar.read(&lines[number], false).moves.is_empty();
            let times = other.group.lines.iter().filter(unread).count();
            let whole_lines = !other.group.headed || grammar.remarks;
            if whole_lines
                && first_word(&other.shape) == first_word(&grammar.shapes[0])
                && (times >= 3 || 4 * times >= group.rows.len())
            {
                grammar.shapes.push(other.shape);
            } else {
                moving.insert(vocabulary(&other.shape.sample));
            }
        }
        grammar.share_numbering()?;

        let mut times: HashMap<u64, usize> = HashMap::new();
        for line in &lines[inside] {
            let only_dots = line.tokens.iter().all(|token| token.kind == Kind::Ellipsis);
            if grammar.read(line, false).moves.is_empty() && !only_dots {
                *times.entry(vocabulary(&line.tokens)).or_default() += 1;
            }
        }
        let dotted: HashSet<u64> =
            lines.iter().filter(|line| has_ellipsis(&line.tokens)).map(|line| vocabulary(&line.tokens)).collect();
        times.retain(|kind, times| {
            recurs(*times) && !moving.contains(kind) && (!dotted.contains(kind) || *times + 1 >= group.rows.len())
        });
        grammar.recurring = times.into_keys().collect();
        grammar.find_start(text, &lines);
        Ok(Some(grammar))
    }

    /// Numbers mean the same pegs in every wording, and must be known to count from 0 or from 1.
    fn share_numbering(&mut self) -> Result<()> {
        let numbering =
            |shape: &Shape| if let Naming::Numbers(numbers) = &shape.naming { Some(numbers.clone()) } else { None };
        let Some(numbers) = self.shapes.iter().filter_map(numbering).reduce(Result::or).transpose()? else {
            return Ok(());
        };
        let numbered = self.shapes.iter_mut().filter(|shape| matches!(shape.naming, Naming::Numbers(_)));
        numbered.for_each(|shape| shape.naming = Naming::Numbers(Ok(numbers.clone())));
        Ok(())
    }

    /// Moves the start back to a first move that is faulty, or that a prompt is glued to.
    fn find_start(&mut self, text: &[u8], lines: &[Line]) {
        let holds_move = |line: &Line| !self.read(line, false).moves.is_empty() || self.is_damaged(&line.tokens);
        let Some(first) = lines.iter().position(|line| line.span.end > self.start || holds_move(line)) else { return };
        if holds_move(&lines[first]) {
            self.start = lines[first].span.start;
        } else if self.many
            || self.is_glued(text, &lines[first], lines.get(first + 1)).is_some()
            || lines.len() == first + 1
        {
            return;
        } else if let Some(next) = lines[first + 1..].iter().find(|line| holds_move(line)) {
            self.start = next.span.start;
            return;
        }
        let before = lines[..first].iter().rposition(|line| !self.recurring.contains(&vocabulary(&line.tokens)));
        if let Some(start) = before.and_then(|before| self.is_glued(text, &lines[before], lines.get(first))) {
            self.start = start;
        }
    }

    /// Where a move begins after a prompt. It must end as the next move's line does, which a title seldom will.
    fn is_glued(&self, text: &[u8], line: &Line, next: Option<&Line>) -> Option<usize> {
        let (tokens, shape) = (&line.tokens, &self.shapes[0]);
        let ending = |line: &Line| text[line.tokens[line.tokens.len() - 1].end..line.span.end].trim_ascii().to_vec();
        let at = tokens.len().checked_sub(shape.cells.len()).filter(|&at| at > 0)?;
        let Found { written, step, .. } = shape.read(&tokens[at..])?;
        let asks = ends_prompt(text, tokens, at) || values(&tokens[..at]) == 0;
        let known = written.from.max(written.to) != Written::NO_PEG || shape.has_words();
        let ends_alike = next.is_none_or(|next| ending(next) == ending(line));
        (asks && known && ends_alike && step.is_none_or(|step| step <= 1)).then_some(tokens[at].start)
    }

    /// Whether a line has the very words of a move, and yet cannot be read.
    fn is_damaged(&self, tokens: &[Token]) -> bool {
        let shape = &self.shapes[0];
        shape.has_words() && values(tokens) > 0 && vocabulary(tokens) == vocabulary(&shape.sample)
    }

    fn one_move(&self, tokens: &[Token]) -> Option<(Found, usize)> {
        let readings = self.shapes.iter().filter_map(|shape| Some((shape.read(tokens)?, shape.cells.len())));
        readings.max_by_key(|(_, length)| *length)
    }

    /// Reads a line. `last` says that the text ends with it.
    pub fn read(&self, line: &Line, last: bool) -> Piece {
        let (mut moves, mut rest) = (Vec::new(), &line.tokens[..]);
        let many = self.many || !is_bare(&self.shapes[0].sample);
        while (many || moves.is_empty())
            && let Some((found, length)) = self.one_move(rest)
        {
            moves.push(found);
            rest = &rest[length..];
        }
        if !line.ended && !last && moves.len() > 1 {
            // The line goes on, and its last move so far may not be whole.
            let end = moves.pop().map_or(line.span.end, |found| found.span.start);
            return Piece { moves, end, rest: Rest::Nothing };
        }
        let holds_move = |tokens: &[Token]| (0..tokens.len()).any(|at| self.one_move(&tokens[at..]).is_some());
        let remark = self.remarks && !moves.is_empty() && !has_ellipsis(rest) && !holds_move(rest);
        if !rest.is_empty() && !remark && !self.many && !rest.iter().all(|token| token.kind == Kind::Ellipsis) {
            (moves, rest) = (Vec::new(), &line.tokens);
        }
        let rest = match rest {
            [] => Rest::Nothing,
            _ if remark => Rest::Nothing,
            [first, .., last_token] | [first @ last_token] => {
                let span = first.start..last_token.end;
                let wordless = !rest.iter().any(|token| token.kind.is_word());
                if moves.is_empty() && self.recurring.contains(&vocabulary(rest)) {
                    Rest::Recurring(span)
                } else if has_ellipsis(rest)
                    && (wordless || has_ellipsis(&rest[..rest.len().min(2)]) || !moves.is_empty())
                {
                    Rest::Ellipsis(span)
                } else if last && !line.ended && self.is_begun(rest) {
                    Rest::CutOff(span)
                } else if self.is_damaged(rest) || (self.many && holds_move(rest)) {
                    Rest::Damaged(span)
                } else {
                    Rest::Other(span)
                }
            }
        };
        Piece { moves, end: line.span.end, rest }
    }

    /// Whether the tokens are the beginning of a move. The last may be half a word.
    fn is_begun(&self, tokens: &[Token]) -> bool {
        let shape = &self.shapes[0];
        let unclosed = shape.sample[0].kind == Kind::Open && values(tokens) == tokens.len();
        let fitting = shape.fitting(tokens);
        let shown = tokens[..fitting].iter().any(|token| !token.kind.is_value());
        tokens.len() < shape.cells.len()
            && ((unclosed && tokens[0].marks != 0) || (shown && fitting + 1 >= tokens.len()))
    }

    pub fn template(&self) -> &str {
        &self.shapes[0].template
    }

    pub fn has_many_a_line(&self) -> bool {
        self.many
    }
}

pub(super) fn has_ellipsis(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.kind == Kind::Ellipsis)
}

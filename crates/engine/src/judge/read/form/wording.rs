//! Groups the records by their wording, and holds odd ones against the wordings that recur.
//!
//! ```text
//! How many? 1: A => C       the recurring wording, with a prompt glued on
//! 2: A => B                 `number name → name`, which recurs with other pegs
//! 1: C => B
//! 3: A =>                   a near miss
//! ```

use rustc_hash::FxHashMap;

use super::columns::{Columns, MOST_ROWS, Ranges, Values};
use super::record::symbol;
use super::{
    Candidate, Cue, Glued, Kind, Record, Scope, Sense, Senses, Token, Tokens, VALUE, Value,
};

/// Odd records are held against this many wordings.
const MOST_RECURRING: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    columns: Option<Columns>,
    symbols: Vec<Value>,
    rows: usize,
    /// Whether it comes with more than one pair of pegs.
    pub recurs: bool,
}

/// The wordings that have two values or more, by their hashes.
pub type Wordings = FxHashMap<u64, Wording>;

/// How a record falls short of a wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// A value is missing, or is something else.
    Near,
    /// It stops before the wording does.
    CutShort,
}

/// What follows a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    GoesOn,
    /// Only white space.
    Last,
    /// Nothing at all, so that even its last word may be cut short.
    Abrupt,
}

/// `None` if there are too many.
fn values(tokens: &[Token]) -> Option<Values> {
    let mut values = Values::new();
    for token in tokens.each(VALUE) {
        values.try_push(*token).ok()?;
    }
    Some(values)
}

/// Learns the wordings that are not known yet, and gives each record its candidate. Returns the
/// hashes of the wordings that recur most.
pub fn bind(
    records: &mut [Record],
    tokens: &[Token],
    ranges: Ranges,
    known: &mut Wordings,
) -> Vec<u64> {
    let tokens_of = |record: &Record| &tokens[record.tokens.clone()];
    let values_of = |record: &Record| values(tokens_of(record)).filter(|it| it.len() > 1);
    let mut groups: FxHashMap<u64, Vec<&Record>> = FxHashMap::default();
    for record in records.iter() {
        if !known.contains_key(&record.wording) && values_of(record).is_some() {
            groups.entry(record.wording).or_default().push(record);
        }
    }
    for (hash, group) in groups {
        let sample = group.iter().take(MOST_ROWS);
        let rows: Vec<Values> = sample.filter_map(|record| values_of(record)).collect();
        let own = tokens_of(group[0]);
        let columns = Columns::learn(&rows, own, group[0].senses, ranges);
        let symbols = own.iter().filter(|_| columns.is_some()).filter_map(symbol);
        let wording = Wording {
            recurs: columns.as_ref().is_some_and(|it| it.vary_in(&rows)),
            symbols: symbols.collect(),
            rows: group.len(),
            columns,
        };
        known.insert(hash, wording);
    }
    for record in records.iter_mut() {
        let wording = known.get(&record.wording);
        record.candidate = wording.and_then(|it| it.bind(tokens_of(record), record.senses));
    }
    let mut recurring: Vec<u64> = known.keys().copied().collect();
    recurring.retain(|hash| known[hash].recurs);
    recurring.sort_by_key(|hash| (std::cmp::Reverse(known[hash].rows), *hash));
    recurring.truncate(MOST_RECURRING);
    // A list may be too short for any wording to recur.
    let last_plain = records
        .iter()
        .rfind(|it| it.is_plain && it.candidate.is_some());
    match last_plain.map(|record| record.wording) {
        Some(wording) if recurring.is_empty() => unglue(records, tokens, known, &[wording]),
        _ => unglue(records, tokens, known, &recurring),
    }
    recurring
}

/// Gives a record the recurring wording that it ends or begins with. A prompt comes only before
/// a move of that wording.
fn unglue(records: &mut [Record], tokens: &[Token], known: &Wordings, recurring: &[u64]) {
    let mut later_wordings = [0; 8];
    let mut next = (0, 0);
    for (index, record) in records.iter_mut().enumerate().rev() {
        let own = &tokens[record.tokens.clone()];
        let is_odd = known.get(&record.wording).is_none_or(|it| !it.recurs);
        for &hash in recurring {
            // Whatever comes before the first of several moves on a line is glued on.
            let opens_line_of_moves = next == (record.tokens.end, hash);
            // A program that asks again has a prompt before each solution.
            let is_asked = record.has(Sense::Prompt) && hash == recurring[0];
            if hash == record.wording || !(is_odd || is_asked || opens_line_of_moves) {
                continue;
            }
            let wording = &known[&hash];
            let is_prompted =
                |part| later_wordings.contains(&hash) && wording.follows_prompt(own, part);
            let (part, glued) = match wording.ending_of(own) {
                Some(end) if opens_line_of_moves => (Some(end), Glued::Title),
                Some(end) if is_prompted(end) => (Some(end), Glued::Before),
                _ => (wording.beginning_of(own), Glued::After),
            };
            let candidate = part.and_then(|part| wording.bind(part, Senses::default()));
            if let Some(mut candidate) = candidate.filter(|it| it.scope == Scope::One) {
                candidate.is_spoilt |= own.each(Cue::Or).any(|it| it.start > candidate.to.start);
                candidate.glued = Some(glued);
                (record.wording, record.candidate) = (hash, Some(candidate));
                break;
            }
        }
        if record.candidate.is_some() {
            later_wordings[index % 8] = record.wording;
            next = (record.tokens.start, record.wording);
        }
    }
}

fn is_slot((kind, _): &Value) -> bool {
    matches!(kind, Kind::Name | Kind::Number)
}

impl Wording {
    fn bind(&self, tokens: &[Token], senses: Senses) -> Option<Candidate> {
        let columns = self.columns.as_ref()?;
        Some(columns.bind(&values(tokens)?, tokens, senses))
    }

    /// Whether it has a word or an arrow, without which any few values would match it.
    fn has_words(&self) -> bool {
        !self.symbols.iter().all(is_slot)
    }

    /// A short wording, such as `A to C`, ends many sentences.
    fn is_long(&self) -> bool {
        self.symbols.len() > 4
    }

    /// The end of a record, if that is in this wording.
    fn ending_of<'a>(&self, tokens: &'a [Token]) -> Option<&'a [Token]> {
        let mut start = tokens.len();
        for (index, &wanted) in self.symbols.iter().enumerate().rev() {
            start = (0..start).rfind(|&at| symbol(&tokens[at]).is_some())?;
            // A prompt's last word may have run into the first word of the move.
            let is_first_word = index == 0 && [wanted.0, tokens[start].kind] == [Kind::Word; 2];
            let is_run_in = is_first_word && self.is_long() && tokens.has(Sense::Prompt);
            if symbol(&tokens[start]) != Some(wanted) && !is_run_in {
                return None;
            }
        }
        Some(&tokens[start..])
    }

    /// Whether what stands before the move at the end of a record is a prompt, and not the rest of
    /// a sentence.
    fn follows_prompt(&self, tokens: &[Token], ending: &[Token]) -> bool {
        let prompt = &tokens[..tokens.len() - ending.len()];
        let last = prompt.iter().rfind(|it| !it.is("([{*#"));
        let is_set_off = last.is_some_and(|last| last.is([Kind::Mark, Kind::Arrow]));
        is_set_off || self.is_long() || prompt.has(Sense::Prompt)
    }

    /// The beginning of a record, if that is in this wording and no third peg follows.
    fn beginning_of<'a>(&self, tokens: &'a [Token]) -> Option<&'a [Token]> {
        let mut found = (0..tokens.len()).filter(|&at| symbol(&tokens[at]).is_some());
        let mut end = 0;
        for &wanted in &self.symbols {
            end = found.next()?;
            if symbol(&tokens[end]) != Some(wanted) {
                return None;
            }
        }
        let mut rest = tokens[end + 1..].iter();
        let next = rest.find(|it| it.is(Kind::Word) || it.is(VALUE))?;
        let ends_in_peg = tokens[end].is(Kind::Name) || tokens[end].is(Cue::Second);
        let is_marked = self.has_words() || (ends_in_peg && !tokens.has(Cue::Via));
        (next.is(Kind::Word) && is_marked).then(|| &tokens[..=end])
    }

    /// How a record that has another wording falls short of this one, if it is so close.
    pub fn miss(&self, tokens: &[Token], ranges: Ranges, ending: Ending) -> Option<Miss> {
        let columns = self.columns.as_ref()?;
        let wanted = &self.symbols;
        let own = tokens.iter().filter_map(symbol).take(wanted.len() + 3);
        let own: Vec<Value> = own.collect();
        let is_punctuated = tokens.has("[(,");
        let has_peg =
            tokens.has(Kind::Name) || tokens.each(Kind::Number).any(|it| it.value <= ranges.peg);

        let prefix = own.iter().zip(wanted).take_while(|(a, b)| a == b).count();
        let is_abrupt = ending == Ending::Abrupt;
        let ends_in_word = is_abrupt && prefix > 2 && matches!(own[..], [.., (Kind::Word, _)]);
        let is_beginning = prefix + usize::from(ends_in_word) >= own.len() && prefix < wanted.len();
        let is_enough = prefix > 2 || is_punctuated || (has_peg && self.has_words() && prefix > 1);
        let is_broken_off = is_abrupt && own != [(Kind::Number, 0)];
        if ending != Ending::GoesOn && is_beginning && (is_enough || is_broken_off) {
            return Some(Miss::CutShort);
        }

        // A near miss has something else in the place of just one value.
        let backwards = own[prefix..].iter().rev();
        let pairs = backwards.zip(wanted[prefix..].iter().rev());
        let suffix = pairs.take_while(|(a, b)| a == b).count();
        let [(Kind::Name | Kind::Number, _)] = wanted[prefix..wanted.len() - suffix] else {
            return None;
        };
        let filling = &own[prefix..own.len() - suffix];
        let column = wanted[..prefix].iter().filter(|it| is_slot(it)).count();
        if column == columns.to || Some(column) == columns.from {
            let is_filled = tokens.count(VALUE) > 1 && !filling.is_empty();
            let is_marked = self.has_words() || tokens.has(Kind::Void) || is_punctuated;
            return (filling.len() <= 2 && has_peg && (is_marked || is_filled))
                .then_some(Miss::Near);
        }
        let is_no_number = matches!(filling, [(Kind::Void, _)] | [(Kind::Word, 1..128)]);
        (Some(column) == columns.disk && is_no_number).then_some(Miss::Near)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::read::form::tests::survey;

    #[test]
    fn an_odd_record_is_held_against_the_wording_that_recurs() {
        let list = "1: A => C\n2: A => B\n1: C => B\n";
        for (line, miss) in [
            ("3: => C", Some(Miss::Near)),
            ("3: A =>", Some(Miss::CutShort)),
            ("3: A => C", None),
            ("3 moves", None),
        ] {
            let text = format!("{list}{line}");
            assert_eq!(survey(&text).miss(3), miss, "{line}");
        }
        let text = format!("Disks (1 to 3)? {list}");
        let records = survey(&text).records;
        assert_eq!(records[1].wording, records[2].wording);
    }
}

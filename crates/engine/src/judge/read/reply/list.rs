//! Gathers the candidates of a reply into lists.
//!
//! ```text
//! 1. Move disk 1 from A to B       one list, for each move has the next number,
//! 2. Move disk 2 from A to C
//! Phase 2: put disk 1 on C         or can be made only after those before it
//! Again: A->B, A->C, B->C          another, for its first move can be made only at the start
//! ```

use super::announcement::announces;
use super::markdown::Markdown;

use crate::judge::read::event::{Standing, Stated};
use crate::judge::read::form::{
    Candidate, Glued, Kind, Record, Scope, Sense, Senses, Survey, TARGET, Token,
};
use crate::judge::read::naming::{Manner, Naming};
use crate::judge::read::trial::Trial;

/// A move may go on with one of this many lists before it.
const OPEN_LISTS: usize = 4;
/// What parts a move from a list is told from this many records before the move.
const MOST_BETWEEN: usize = 32;
/// A few records between two moves do not part them.
const NEAR: usize = 4;

/// A candidate that may be in a list.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// Its record.
    pub index: usize,
    candidate: &'a Candidate,
    /// `None` if its names are no pegs of the puzzle.
    pub stated: Option<Stated>,
    pub standing: Standing,
    pub is_heading: bool,
    wording: u64,
}

pub struct List<'a> {
    pub items: Vec<Item<'a>>,
    /// Where its moves leave the disks, while they are legal.
    pub trial: Option<Trial<'a>>,
    /// The styles of its items that recur.
    styles: Vec<(u64, bool)>,
    /// The number of the last item that has one.
    step: Option<u32>,
    /// How many items it has had since a bracket or a fence last closed.
    stretch: usize,
}

/// What stands between a list and an item.
struct Between {
    records: usize,
    senses: Senses,
    is_closed: bool,
    has_omission: bool,
    /// Whether it announces a final answer, or the item does.
    is_announced: bool,
    shares_line: bool,
}

/// The lists, in the order in which they end.
pub fn lists<'a>(survey: &'a Survey, markdown: &Markdown) -> Vec<List<'a>> {
    let start = Trial::new(survey.puzzle);
    let items = without_repeats(items(survey, markdown));
    let mut lists: Vec<List> = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let next = items.get(at + 1);
        let is_alone = next.is_none_or(|next| !item.is_beside_like(next));
        if let Some(list) = lists.last_mut().filter(|list| list.runs_into(survey, item)) {
            list.add(*item);
            continue;
        }
        let open = (lists.len().saturating_sub(OPEN_LISTS)..lists.len()).rev();
        let own = open.clone().find(|&list| lists[list].has_style(item));
        let others = open.take(2).filter(|&list| Some(list) != own);
        let host = own.into_iter().chain(others).find_map(|list| {
            let between = Between::new(survey, markdown, lists[list].last(), item);
            let is_taken = lists[list].takes(item, &between, is_alone, &start);
            is_taken.then_some((list, between))
        });
        match host {
            Some((list, between)) => {
                lists[list].push(*item, &between, &start);
                lists[list..].rotate_left(1);
            }
            None => lists.push(List::new(*item, &start)),
        }
    }
    // A sentence can stand for a move inside a list, but one that follows the list is commentary.
    let is_sentence = |item: &mut Item| item.standing == Standing::Loose && item.step().is_none();
    for list in lists.iter_mut().filter(|list| !list.styles.is_empty()) {
        while list.items.pop_if(is_sentence).is_some() {
            list.trial = None;
        }
    }
    lists
}

/// The candidates that speak of one disk, and are more than numbers in a sentence.
fn items<'a>(survey: &'a Survey, markdown: &Markdown) -> Vec<Item<'a>> {
    let is_usable = |&(index, record, candidate): &(usize, &Record, &Candidate)| {
        let is_firm = match survey.standing(record, candidate) {
            _ if candidate.is_directed || candidate.to.is(TARGET) => true,
            Standing::Listed => record.is_plain || candidate.to.is(Kind::Name),
            standing => standing == Standing::Plain,
        };
        let is_move = candidate.scope == Scope::One && survey.miss(index).is_none();
        is_firm && is_move && !survey.restates(index)
    };
    let usable: Vec<_> = survey.candidates().filter(is_usable).collect();
    // A draft in letters and an answer in numbers each have their own names.
    let namings = [Kind::Name, Kind::Number].map(|kind| {
        let of_kind = usable.iter().filter(|it| it.2.to.kind == kind);
        let moves: Vec<&Record> = of_kind.map(|it| it.1).take(1 << 10).collect();
        moves.first()?;
        Naming::learn(survey, &moves, Manner::default()).ok()?
    });
    let item = |(index, record, candidate): (usize, &Record, &'a Candidate)| {
        // Words before a move are a prompt in a program's output, but in a reply they are commentary.
        let is_led_in = record.has_lead_in() && candidate.glued != Some(Glued::Title);
        let is_commentary = is_led_in || (record.has(Sense::Hedge) && candidate.glued.is_some());
        let standing = match is_commentary {
            true => Standing::Loose,
            false => survey.standing(record, candidate),
        };
        let naming = namings[usize::from(candidate.to.kind == Kind::Number)].as_ref();
        let first = candidate.disk.or(candidate.from).unwrap_or(candidate.to);
        let is_stressed = markdown.stresses(first.span().start..candidate.to.span().end);
        Item {
            index,
            candidate,
            stated: naming.and_then(|naming| naming.stated(record, standing, survey.puzzle)),
            standing,
            is_heading: record.ends_with_colon || record.has(Sense::Phase) || is_stressed,
            wording: record.wording ^ u64::from(is_commentary),
        }
    };
    usable.into_iter().map(item).collect()
}

/// Of a heading and the same move under it, or a move and its echo, keeps the one that is in a list.
fn without_repeats(mut items: Vec<Item>) -> Vec<Item> {
    let is_alone = |at: usize| {
        let neighbours = [items.get(at.wrapping_sub(1)), items.get(at + 1)];
        let is_alike = |other| items[at].is_beside_like(other);
        !neighbours.into_iter().flatten().any(is_alike)
    };
    let worth = |item: &Item| (!item.is_heading, std::cmp::Reverse(item.standing));
    let mut is_kept = vec![true; items.len()];
    for at in 1..items.len() {
        let (first, second) = (&items[at - 1], &items[at]);
        let is_reworded = first.index + 1 == second.index && first.style() != second.style();
        if is_kept[at - 1] && is_reworded && first.repeats(second) {
            let drops_first = is_alone(at - 1) && (!is_alone(at) || worth(first) < worth(second));
            is_kept[at - 1] = !drops_first;
            is_kept[at] = drops_first || !is_alone(at);
        }
    }
    let mut is_kept = is_kept.into_iter();
    items.retain(|_| is_kept.next() == Some(true));
    items
}

impl Item<'_> {
    fn style(&self) -> (u64, bool) {
        (self.wording, self.is_heading)
    }

    fn is_beside_like(&self, other: &Item) -> bool {
        self.style() == other.style() && self.index.abs_diff(other.index) <= 2 * NEAR
    }

    fn repeats(&self, other: &Item) -> bool {
        let Some((a, b)) = self.stated.zip(other.stated) else {
            return self.candidate.agrees_with(other.candidate);
        };
        let has_same_source = a.from.zip(b.from).is_none_or(|(a, b)| a == b);
        a.to == b.to && has_same_source && a.disk.zip(b.disk).is_none_or(|(a, b)| a == b)
    }

    fn step(&self) -> Option<u32> {
        self.candidate.step.map(|step| step.value)
    }

    fn fits(&self, trial: &Trial) -> bool {
        self.stated.is_some_and(|stated| trial.allows(&stated))
    }

    pub fn is_plain(&self) -> bool {
        self.standing <= Standing::Plain && !self.is_heading
    }
}

impl Between {
    fn takes_back(&self) -> bool {
        self.senses.has_any(&[Sense::Retraction, Sense::Correction])
    }

    fn new(survey: &Survey, markdown: &Markdown, last: &Item, item: &Item) -> Between {
        let (earlier, later) = (&survey.records[last.index], &survey.records[item.index]);
        let first = (last.index + 1).max(item.index.saturating_sub(MOST_BETWEEN));
        let records = survey.records[first..item.index].iter();
        let said = records.filter(|record| !survey.is_frame(record));
        let is_new = |record: &&Record| !record.holds(|it| it.agrees_with(last.candidate));
        let lead_in = later.has_lead_in().then_some(later);
        let tokens = &survey.tokens[earlier.tokens.start..later.tokens.start];
        let bytes = last.candidate.to.span().end..item.candidate.to.span().start;
        Between {
            records: said.clone().filter(is_new).chain(lead_in).count(),
            senses: said.clone().chain(lead_in).map(|it| it.senses).collect(),
            is_closed: closes_list(tokens, last.candidate.to) || markdown.closes_fence(bytes),
            has_omission: said.clone().any(|record| survey.is_omission(record)),
            is_announced: said.chain([later]).any(|record| announces(survey, record)),
            shares_line: earlier.runs_into(later),
        }
    }
}

/// Whether a bracket that is not the move's own closes soon after its target.
fn closes_list(tokens: &[Token], target: Token) -> bool {
    let after = tokens.iter().skip_while(|it| it.start <= target.start);
    let mut depth = 0;
    (0..256).zip(after).any(|(at, token)| {
        depth += i32::from(token.is("[")) - i32::from(token.is("]") && at > 0);
        depth < 0
    })
}

impl<'a> List<'a> {
    fn new(item: Item<'a>, start: &Trial<'a>) -> List<'a> {
        let mut list = List {
            items: Vec::new(),
            trial: Some(start.clone()),
            styles: Vec::new(),
            step: None,
            stretch: 0,
        };
        list.add(item);
        list
    }

    pub fn last(&self) -> &Item<'a> {
        &self.items[self.items.len() - 1]
    }

    /// The record of its first item.
    pub fn start(&self) -> usize {
        self.items[0].index
    }

    pub fn is_at_goal(&self) -> bool {
        self.trial.as_ref().is_some_and(Trial::is_at_goal)
    }

    fn has_style(&self, item: &Item) -> bool {
        self.styles.contains(&item.style())
    }

    /// Whether an item is the next in the middle of a run, where nothing can stand between.
    fn runs_into(&self, survey: &Survey, item: &Item) -> bool {
        let is_in_run = survey.records[item.index].shift > 0 && self.last().index + 1 == item.index;
        is_in_run && item.step().is_none_or(|step| Some(step) > self.step)
    }

    /// Whether an item goes on with this list. `is_alone` if no item of its style follows it.
    fn takes(&self, item: &Item, between: &Between, is_alone: bool, start: &Trial) -> bool {
        use Sense::{Correction, Illustration};
        let is_own = self.has_style(item);
        let is_closed = between.is_closed && self.stretch > 1;
        let is_next_to = between.records == 0 && !is_closed && !between.is_announced;
        let is_near = between.records < NEAR;
        let steps = item.step().zip(self.step);
        let is_next_step = steps.is_some_and(|(step, last)| step.wrapping_sub(1) == last);
        let starts_again = steps.is_some_and(|(step, last)| step <= last);
        if is_next_step && (is_own || (is_near && !item.is_heading && !is_closed)) {
            return true;
        }
        let runs_on = !starts_again && (is_next_to || (between.has_omission && !is_closed));
        if is_own && (runs_on || self.rewritten_from(item, between).is_some()) {
            return true;
        }

        if between.is_announced {
            return false;
        }

        // Where the form does not tell, the rules may.
        let is_done = self.is_at_goal();
        let fits_here = self.trial.as_ref().is_some_and(|trial| item.fits(trial));
        let fits_start = item.fits(start);
        let is_set_apart = is_closed && between.senses.has_any(&[Correction, Illustration]);
        if !is_own {
            let is_echo = is_near && is_alone && item.repeats(self.last());
            let are_plain = item.is_plain() && self.last().is_plain();
            let is_stray = is_next_to && is_alone && !starts_again && are_plain;
            let is_stated = item.is_plain() || (is_near && item.candidate.disk.is_some());
            let follows_on = is_next_to && (is_alone || between.shares_line);
            let is_due = fits_here && !is_done && (!fits_start || follows_on);
            return is_echo || is_stray || (is_stated && is_due && !is_set_apart);
        }
        match (fits_here, fits_start) {
            (true, false) => !is_set_apart && !(is_done && (is_closed || starts_again)),
            (true, true) => !is_closed && !is_done && !between.takes_back(),
            (false, true) => steps.is_some() && !starts_again,
            (false, false) => !is_closed && !is_done && !starts_again,
        }
    }

    /// The index of the item whose step is written again, after words that take it back.
    fn rewritten_from(&self, item: &Item, between: &Between) -> Option<usize> {
        const LONGEST: usize = 1 << 10;
        let may_rewrite =
            between.takes_back() && self.has_style(item) && self.items.len() < LONGEST;
        let step = item.step().filter(|&step| may_rewrite && step > 1)?;
        let index = self.items.iter().rposition(|it| it.step() == Some(step));
        index.filter(|&index| index > 0)
    }

    fn push(&mut self, item: Item<'a>, between: &Between, start: &Trial<'a>) {
        let last = self.last();
        let are_own = self.has_style(&item) && self.has_style(last);
        if let Some(index) = self.rewritten_from(&item, between) {
            let kept: Vec<Item> = self.items.drain(..).take(index).collect();
            self.trial = Some(start.clone());
            kept.into_iter().for_each(|item| self.add(item));
        } else if item.style() != last.style() && item.repeats(last) && !are_own {
            return;
        }
        if between.is_closed {
            self.stretch = 0;
        }
        self.add(item);
    }

    fn add(&mut self, item: Item<'a>) {
        let is_legal = |trial: &mut Trial| item.stated.is_some_and(|stated| trial.play(&stated));
        self.trial.take_if(|trial| !is_legal(trial));
        let is_usual =
            item.standing == Standing::Listed && (!item.is_heading || self.items.is_empty());
        if is_usual && !self.has_style(&item) && self.styles.len() < 16 {
            self.styles.push(item.style());
        }
        if !item.is_heading || self.has_style(&item) {
            self.step = item.step().or(self.step);
        }
        self.stretch += 1;
        self.items.push(item);
    }
}

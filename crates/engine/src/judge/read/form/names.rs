//! Finds the words that name pegs: the labels, and words that stand in for each other.
//!
//! ```text
//! start -> temp       The first two lines differ only in `temp` and `goal`, and the last two
//! start -> goal       in `start` and `temp`, so those three are names. Which is which comes
//! temp -> goal        later, in `pegs`.
//! ```

use rustc_hash::FxHashMap;

use super::lexicon::WordId;
use super::{Kind, Lexer, Sense, Spelling, Token, Tokens, VALUE, Value};
use crate::answer::puzzle::Puzzle;

/// A clause of more tokens than this is prose.
const LONGEST_CLAUSE: usize = 24;
/// Names are learnt from this many tokens at the end of a text.
const MOST_TOKENS: usize = 1 << 15;

/// The puzzle's labels, as the lexer sees them.
pub struct LabelTokens {
    pub lexer: Lexer,
    /// What each label is in a text, in the order of the pegs.
    pub values: Vec<Value>,
    /// The labels that are more than one token, longest first.
    phrases: Vec<(Vec<u32>, Value)>,
}

impl LabelTokens {
    pub fn new(puzzle: &Puzzle) -> LabelTokens {
        let names = puzzle.labels().names();
        let mut peg_letters = 0;

        for name in names {
            if let [letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.as_bytes() {
                peg_letters |= 1 << (letter.to_ascii_lowercase() - b'a');
            }
        }
        let lexer = Lexer {
            peg_letters,
            has_thousands: puzzle.disks() < 100,
        };
        let mut values = Vec::new();
        let mut phrases = Vec::new();
        for name in names {
            values.push(match lexer.tokens(name.as_bytes(), 0)[..] {
                [token] if token.is(Kind::Number) => token.key(),
                [token] if token.is([Kind::Word, Kind::Name]) => (Kind::Name, token.value),
                ref tokens => {
                    let value = (Kind::Name, Spelling::of(name).id());
                    phrases.push((tokens.iter().map(|token| token.value).collect(), value));
                    value
                }
            });
        }
        phrases.retain(|(phrase, _): &(Vec<u32>, _)| !phrase.is_empty());
        phrases.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
        LabelTokens {
            lexer,
            values,
            phrases,
        }
    }

    /// Makes one name of each label that the lexer has cut up, such as `A - Start`.
    pub fn join_phrases(&self, tokens: &mut [Token]) {
        for (phrase, (kind, value)) in &self.phrases {
            for at in 0..tokens.len() {
                let found = tokens[at..].iter().take(phrase.len());
                let visible = found.filter(|token| token.kind != Kind::Hidden);
                if visible.map(|token| &token.value).eq(phrase) {
                    let end = tokens[at + phrase.len() - 1].span().end;
                    super::token::hide(&mut tokens[at..at + phrase.len()]);
                    let name = &mut tokens[at];
                    name.length = (end - name.span().start) as u16;
                    (name.kind, name.value) = (*kind, *value);
                }
            }
        }
    }
}

/// The words that are names besides the capital letters.
pub fn learn(tokens: &[Token], labels: &LabelTokens, may_guess: bool) -> Vec<WordId> {
    let words = labels.values.iter().filter(|(kind, _)| *kind == Kind::Name);
    let mut names: Vec<WordId> = words.map(|&(_, word)| word).collect();
    // "a" is a word in several languages, so small letters are pegs only where `b` or `c` is usual.
    let is_label =
        |it: &&Token| it.is_letter() && it.value != u32::from('a') && names.contains(&it.value);
    let count = |kind: Kind| tokens.each(kind).filter(is_label).count();
    if 2 * count(Kind::Word) <= count(Kind::Name) {
        names.retain(|&word| word >= 128);
    }
    let tokens = &tokens[tokens.len().saturating_sub(MOST_TOKENS)..];
    if may_guess {
        names.extend(by_variation(tokens).unwrap_or_else(|| by_meaning(tokens)));
    }
    names
}

/// Makes names of these words, except where one is a key, as in `"source": 0`.
pub fn mark(tokens: &mut [Token], names: &[WordId]) {
    for at in 0..tokens.len() {
        if tokens[at].kind != Kind::Word || !names.contains(&tokens[at].value) {
            continue;
        }
        let opens_field = tokens[..at].has_last("{(,") && tokens.has_at(at + 1, ":=");
        let is_key = opens_field && !tokens[at].is_letter();
        // In "a disk" and "para a haste b" the letter is an article.
        let is_article = tokens[at].value == u32::from('a')
            && match &tokens[at + 1..] {
                [noun, ..] if tokens[at].touches(noun) => false,
                [noun, name, ..] if noun.is(Sense::Peg) => {
                    name.value < 128 && matches!(name.kind, Kind::Word | Kind::Number)
                }
                [noun, next, ..] => noun.is(Sense::Disk) && next.is(Kind::Word),
                _ => false,
            };
        let is_size = tokens[at].is(Sense::Medium) && tokens.has_at(at + 1, Sense::Disk);
        if !is_key && !is_article && !is_size {
            tokens[at].kind = Kind::Name;
        }
    }
}

/// The words of each group of three or more that stand in for each other.
fn by_variation(tokens: &[Token]) -> Option<Vec<WordId>> {
    let mut fillers: FxHashMap<u64, WordId> = FxHashMap::default();
    let mut orders: FxHashMap<u64, &[Token]> = FxHashMap::default();
    let mut groups: Vec<Vec<WordId>> = Vec::new();
    let ends_clause = |token: &Token| token.is(Kind::Break) || token.is(";[]{}()");
    // A comma may part two moves, or the two pegs of one, and a colon may end a prompt or a key.
    // So a clause is tried both whole and in parts.
    for clause in tokens.split(ends_clause) {
        let whole = clause.has(",:?").then_some(clause);
        // Moves with only spaces between them are parted by their verbs.
        let is_run = !clause.has(Kind::Mark) && clause.len() > LONGEST_CLAUSE;
        let ends_part = |token: &Token| token.is(",:?") || (is_run && token.is(Sense::Verb));
        let parts = clause.split(ends_part).chain(whole);
        for clause in parts.filter(|it| it.len() <= LONGEST_CLAUSE) {
            // Under adjacent rules the middle peg never stands in for another, but changes places.
            let hashes = clause.iter().map(|it| u64::from(key(it)).pow(2) + 1);
            let in_any_order = hashes.fold(0, u64::wrapping_add);
            if let Some(words) = exchanged(orders.entry(in_any_order).or_insert(clause), clause) {
                link(&mut groups, words);
            }
            for (hole, word) in holes(clause) {
                let other = *fillers.entry(hole).or_insert(word);
                if other != word {
                    link(&mut groups, [other, word]);
                }
            }
        }
    }
    let recurs = |word: &WordId| {
        let mut found = tokens.iter().filter(|token| token.value == *word);
        found.any(|token| token.is(Kind::Word)) && found.next().is_some()
    };
    groups.retain(|group| group.len() >= 3 && group.iter().any(recurs));
    (!groups.is_empty()).then(|| groups.concat())
}

/// A token as it counts in a clause. The capital `A` says nothing of the word "a".
fn key(token: &Token) -> WordId {
    match token.kind {
        Kind::Number => 0,
        _ if is_size(token) => 0,
        Kind::Name => token.value | 1 << 30,
        _ => token.value,
    }
}

fn is_size(token: &Token) -> bool {
    use Sense::{Large, Largest, Medium, Middle, Small, Smallest};
    token.has_any(&[Small, Medium, Large, Smallest, Largest]) && !token.is(Middle)
}

fn could_be_name(clause: &[Token], index: usize) -> bool {
    use Sense::{Disk, Disks, Filler, Step, Verb};
    let token = &clause[index];
    let is_first = clause[..index].has_only(Kind::Mark);
    let mut later = clause[index + 1..].iter().filter(|later| !later.is("*"));
    let is_key = is_first && later.next().is_none_or(|next| next.is(":="));
    let is_grammar = token.has_any(&[Disk, Disks, Verb, Step, Filler]);
    matches!(token.kind, Kind::Word | Kind::Name) && !is_key && !is_size(token) && !is_grammar
}

/// For each word that could be a name, a hash of the rest of its clause, and the word.
fn holes(clause: &[Token]) -> impl Iterator<Item = (u64, WordId)> {
    let weight = |index: usize| {
        let factor = 0x9e37_79b9_7f4a_7c15_u64.rotate_left(5 * index as u32);
        (u64::from(key(&clause[index])) + 1).wrapping_mul(factor)
    };
    let sum = (0..clause.len()).map(weight).fold(0, u64::wrapping_add);
    let places = (0..clause.len()).filter(|&index| could_be_name(clause, index));
    places.map(move |index| (sum.wrapping_sub(weight(index)), key(&clause[index])))
}

/// The two words that have changed places, if that is all the difference between two clauses.
fn exchanged(first: &[Token], second: &[Token]) -> Option<[WordId; 2]> {
    let length = first.len().min(second.len());
    let mut places = (0..length).filter(|&at| key(&first[at]) != key(&second[at]));
    let (one, other) = places.next().zip(places.next())?;
    let are_names = could_be_name(first, one) && could_be_name(first, other);
    (are_names && places.next().is_none()).then(|| [key(&first[one]), key(&first[other])])
}

/// Puts two words into one group. Groups far larger than any puzzle has pegs stop growing.
fn link(groups: &mut Vec<Vec<WordId>>, words: [WordId; 2]) {
    const MOST_WORDS: usize = 256;
    if groups.iter().map(Vec::len).sum::<usize>() > MOST_WORDS {
        return;
    }
    let linked = groups.extract_if(.., |group| words.iter().any(|word| group.contains(word)));
    let mut group: Vec<WordId> = linked.flatten().chain(words).collect();
    group.sort_unstable();
    group.dedup();
    groups.push(group);
}

/// In a text too short to vary, the sides and roles in "from left to right" or "src -> dst".
fn by_meaning(tokens: &[Token]) -> Vec<WordId> {
    use Sense::{Article, From, Left, Middle, Peg, Right, Source, Spare, Target, To, Verb};
    let says_something = |it: &&Token| it.value < 128 || !it.has_any(&[Article, Peg, Verb]);
    let places = [Left, Middle, Right, Source, Spare, Target];
    let is_place = |it: &Token| it.is(Kind::Word) && (it.is_letter() || it.has_any(&places));
    let words: Vec<Token> = tokens.iter().filter(says_something).copied().collect();
    let mut names = Vec::new();
    for (at, [from, link, to]) in words.array_windows().enumerate() {
        let opens_move = || at == 0 || words[at - 1].is(Kind::Break) || words[at - 1].is(From);
        let is_linked = link.is(Kind::Arrow) || (link.is(To) && opens_move());
        if is_linked && is_place(from) && is_place(to) && !words.has_at(at + 3, VALUE) {
            names.extend([from.value, to.value]);
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use super::super::tests::marked;

    #[test]
    fn names_are_the_words_that_take_turns() {
        for (text, names) in [
            ("red blue\nred tin\nblue tin", "red blue red tin blue tin"),
            ("take a disk from left to right", "left right"),
            ("a -> c", "a c"),
            ("mueve de A a C", "A C"),
            ("{src: 1, dst: 2, n: 1}\n{src: 1, dst: 3, n: 2}", ""),
        ] {
            let found = marked(text, |token| token.kind == super::Kind::Name);
            assert_eq!(found, names, "{text}");
        }
    }
}

//! The few words that tell slots apart. Every other word, in any language, is only a constant of the shape.

use super::token::{chars, fold, joins, mix};
use crate::notation::template::Slot;

const FROM: &str = "from source src origin start de del desde depuis da dal dalla do von vom van från fra z ze od \
                    с со из от з із від từ dari 从 從 由 自 起 源";
const TO: &str = "to onto into target destination dest dst end rightarrow longrightarrow a al hacia hasta à vers sur \
                  para alla nach auf zu zum naar till til na на в к đến sang ke 到 至 向 往 目 终";
/// These follow the peg.
const FROM_AFTER: [&str; 3] = ["から", "에서", "부터"];
const TO_AFTER: [&str; 3] = ["に", "へ", "로"];
const DISK: &str = "disk disc dish plate ring piece disco disque scheibe schijf skiva dysk krążek диск кольцо đĩa \
                    cakram piringan 盘 盤 碟 片 环 環 饼 板 반 판 크 ク";
const DISKS: &str = "disks discs dishes plates rings discos disques scheiben dischi диска дисков";
/// What may stand between a word for disk and its number.
const FILLER: &str =
    "number no nr num id of size номер numero número numéro 子 号 號 编 編 为 个 個 第 圆 圓 円 金 木 番 の 目 번 원";
const STEP: &str = "step move index turn no 步 序";

const HEADINGS: &str = "step phase stage part 第 阶";
const ANSWERS: &str = "answer solution attempt corrected revised again summary 答 解";

const SIDES: [(u64, u8); 9] = [
    (hash("left"), 0),
    (hash("mid"), 1),
    (hash("middle"), 1),
    (hash("center"), 1),
    (hash("centre"), 1),
    (hash("right"), 2),
    (mix(0, '左'), 0),
    (mix(0, '中'), 1),
    (mix(0, '右'), 2),
];

const fn hash(word: &str) -> u64 {
    let (mut hash, mut at) = (0, 0);
    while at < word.len() {
        (hash, at) = (mix(hash, word.as_bytes()[at] as char), at + 1);
    }
    hash
}

pub(super) fn side(word: u64) -> Option<u8> {
    SIDES.iter().find(|(known, _)| *known == word).map(|(_, peg)| *peg)
}

/// The constant text between two values, as words in lower case.
#[derive(Clone, Debug, Default)]
pub(super) struct Wording {
    words: Vec<String>,
    has_colon: bool,
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

impl Wording {
    pub fn new(text: &[u8]) -> Wording {
        let (mut words, mut last) = (Vec::<String>::new(), ' ');
        for next in chars(text) {
            match words.last_mut() {
                Some(word) if joins(last, next) => word.push(fold(next)),
                _ if next.is_alphabetic() => words.push(fold(next).into()),
                _ => {}
            }
            last = next;
        }
        Wording { words, has_colon: chars(text).any(|next| next == ':') }
    }

    fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| among(list, word))
    }

    /// Which peg the words announce: the last such word decides.
    pub fn announces(&self) -> Option<Slot> {
        let slot = |word: &String| [(FROM, Slot::From), (TO, Slot::To)].into_iter().find(|(list, _)| among(list, word));
        self.words.iter().rev().find_map(slot).map(|(_, slot)| slot)
    }

    /// Which peg the words say the value before them was.
    pub fn concludes(&self) -> Option<Slot> {
        let text = self.words.concat();
        let said = |endings: [&str; 3]| endings.iter().any(|ending| text.contains(ending));
        [(FROM_AFTER, Slot::From), (TO_AFTER, Slot::To)].into_iter().find(|(list, _)| said(*list)).map(|(_, slot)| slot)
    }

    pub fn ends_with_disk(&self) -> bool {
        self.words.iter().rev().find(|word| !among(FILLER, word)).is_some_and(|word| among(DISK, word))
    }

    /// As in `1号盘`, or in `1 disk`.
    pub fn begins_with_disk(&self) -> bool {
        self.words.iter().find(|word| !among(FILLER, word)).is_some_and(|word| among(DISK, word))
    }

    /// Whether it begins in a script that puts a disk's number before the word.
    pub fn is_east_asian(&self) -> bool {
        self.words.first().is_some_and(|word| word.as_str() >= "\u{3000}")
    }

    pub fn has_colon(&self) -> bool {
        self.has_colon
    }

    /// A line about several disks is a title or a plan, and seldom a move.
    pub fn is_plural(&self) -> bool {
        self.has(DISKS)
    }

    /// Whether it opens a part of a list, as `Phase 2: the largest disk` does.
    pub fn is_heading(&self) -> bool {
        self.words.first().is_some_and(|word| among(HEADINGS, word))
    }

    pub fn announces_answer(&self) -> bool {
        self.has(ANSWERS)
    }

    /// What a column with this heading holds.
    pub fn heads(&self) -> Option<Slot> {
        let other = [(DISK, Slot::Disk), (STEP, Slot::Step)].into_iter().find(|(list, _)| self.has(list));
        self.announces().or(other.map(|(_, slot)| slot))
    }
}

//! The words that the reader knows, in every language. To teach it a word, add to a row.
//!
//! `von` is [`Sense::From`], so in `Scheibe 1 nach C von A` the source is A. A word that is not
//! here is no obstacle: it is simply part of the wording of its line.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Declares each sense together with its words.
macro_rules! senses {
    ($($(#[$comment:meta])* $sense:ident: $words:literal,)*) => {
        /// What a word can mean. One word may have several senses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sense { $($(#[$comment])* $sense,)* }
        const WORDS: &[(Sense, &str)] = &[$((Sense::$sense, $words),)*];
    };
}

// Words are in lower case. One of a script without spaces has at most `LONGEST_WIDE_WORD` characters.
senses! {
    From: "from frm off de del desde depuis du da dal dalla von vom van från fra z ze od sa с со \
        из от з із від từ tu dari από من จาก 从 從 由 自",
    To: "to onto into toward towards rightarrow longrightarrow xrightarrow mapsto a al hacia hasta \
        à au vers para pro ao alla nach zu zum naar till til do na на в к до đến den sang qua tới \
        toi ke σε إلى ไป 到 至 向 往",
    /// These two follow their peg, as in Japanese.
    FromAfter: "から より 에서 부터 dan den ten tan से",
    ToAfter: "に へ 로 으로 ye ya पर",
    On: "on upon sur su sul sobre auf 在",
    Via: "via using through usando utilizando avec über через 借助 通过 通過 经过 经由 利用 経由",
    /// The three roles of a peg.
    Source: "source src origin orig start starting begin beginning beg initial init origen origem \
        origine inicio inicial départ depart partenza sorgente quelle asal awal kaynak nguon \
        исходный исходного источник 起始 起点 起點 开始 初始 源 出发 始 시작 출발 출발지",
    Spare: "spare aux auxiliary auxillary auxilary auxilliary helper help helping temp tmp \
        temporary buffer buf intermediate inter extra via using work with other transit auxiliar \
        auxiliaire intermédiaire intermediaire intermedio ausiliario appoggio temporal trabalho \
        zwischen hilf hilfe ablage bantu bantuan perantara sementara yardimci вспомогательный \
        вспомогательного 辅助 輔助 中转 中轉 过渡 临时 暂存 缓冲 보조 임시 임시장소 경유지",
    Target: "target tgt destination dest dst des end ending goal final finish destino destinazione \
        arrivo arrivée arrivee fin ziel tujuan akhir hedef dich целевой целевого конечный \
        конечного 目标 目標 目的 终点 終點 终 목표 도착 목적지 도착지",
    /// The three places in a row, by side or by rank.
    Left: "left izquierda esquerda gauche sinistra links linken kiri левый левого 左 左边 左侧 \
        왼쪽 first one i primera primeira erste 一 甲",
    Middle: "mid middle center centre central centro medio meio milieu mitte mittleren tengah \
        средний среднего 中 中间 中間 中央 가운데 second two ii segunda zweite 二 乙",
    Right: "right derecha direita droite destra rechts rechten kanan правый правого 右 右边 右侧 \
        오른쪽 third three iii last tercera terceira dritte 三 丙",
    Peg: "peg rod pole post tower stack pillar column needle pin stick spindle pile stand spike \
        torre poste varilla haste pino palo piolo tour pilier tige piquet turm stab stange stapel \
        toren paal wieży wieżę wieże palik słupek стержень стержня стержне столб столба башни \
        башню колышек колышка tháp cột cot cọc coc tiang menara 柱 柱子 座 杆 桿 棒 塔 针 針 轴 軸 \
        塔座 기둥 막대",
    Disk: "disk disc dish plate ring piece block sheet disco disque anneau scheibe schijf skiva \
        dysk krążek krazek диск диска кольцо đĩa dia cakram piringan diski δίσκου القرص डिस्क 盘 \
        盤 盘子 盤子 圆盘 圓盤 円盤 碟 碟子 盘片 圆片 金片 圆环 环 環 饼 板 원반 원판 디스크 \
        ディスク",
    Disks: "disks discs diskes dishes plates rings pieces blocks discos disques anneaux scheiben \
        dischi schijven дисков диски колец krążków krążki",
    /// It shows that a line is about a whole tower, or the whole puzzle.
    Whole: "n nth all every both everything subtower hanoi hanói hanoï height puzzle problem task \
        objective solve solving solved todos tous alle tutti все ханой 汉诺塔 漢諾塔 河内塔 河內塔 \
        ハノイ 하노이 层 層 所有 全部 都 些 两 兩",
    Prompt: "enter input please many press choose select type ingrese ingresa introduce introduzca \
        digite informe entrez inserire inserisci введите podaj masukkan nhap nhập giriniz girin \
        输入 輸入 请 請 个数 個數 数量 數量 入力 枚数 입력 개수",
    Verb: "move moves moved moving mv mov take takes took put puts place placed placing transfer \
        transferred shift shifted slide pick lift drop pop push carry bring send goes go went \
        mover mueve mueva muevo moviendo movido mova movendo pasar déplacer deplacer déplace \
        deplace déplacez sposta spostare muovi bewege lege setze verschiebe verplaats flytta flyt \
        przenieś przenies переместить перенести переложить перемещаем перенесите переместите \
        chuyển chuyen pindahkan pindah taşı tasi 移 移动 移動 搬 挪 放 取 拿 将 將 把 動かす 移す \
        이동 옮김 옮긴다",
    /// It says where a disk is, and not where it goes.
    Being: "is are sits rests stays remains has holds contains 位于 有",
    Step: "step index turn action paso passo étape etape schritt zug krok шаг ход langkah buoc \
        bước adım hamle 步 步骤 步驟 次 手目 序号 단계",
    Steps: "steps moves movements operations cost pasos movimientos passos movimentos étapes \
        mouvements déplacements coups mosse züge schritte zetten ruchów шагов ходов перемещений \
        langkah buoc bước hamle 步 次 步数 步數 次数 次數 回 手数 횟수",
    Total: "total totals count insgesamt totale всего łącznie toplam 共 总 總 合計 총",
    /// It makes a number of steps something other than the total.
    Partial: "remaining remain remains left more far after last first next per each calls call \
        time seconds second ms sec 剩 还 耗时 用时 时间 调用",
    /// It may stand between a noun and its number.
    Filler: "number numbered no nr num id parameter номер numero número numéro ke thu 号 號 编号 \
        編號 为 為 个 個 片 枚 块 张 子 の を 的 을 를 번 番",
    /// It makes a number the name of one thing, and not a count.
    Ordinal: "st nd rd th º ª 第 号 號 编号 編號 目 번 번째 番",
    /// It follows a number that says how many.
    Counter: "个 個 枚 개 장",
    /// It carries no meaning of its own, or only leads a sentence in.
    Article: "the a an one top topmost upper of it its and we i size label back up over el la un \
        una lo o um le les l une il die der den eine das 上 上面 最 顶 了 一 回 first then next \
        now finally lastly again afterwards 首先 然后 接着 接下来 最后 再 现在",
    /// It shows that a move is spoken of, and perhaps not made.
    Hedge: "could would should must might need needs want wants because since note eventually not \
        never cannot can't don't won't isn't doesn't if unless means mean example illegal invalid \
        previous 需要 不 不能 无法 如果 例如 比如 上一步",
    Or: "or ou oder или 或 或者",
    And: "and 和 与 及",
    /// A missing value.
    Nothing: "none null nil undefined nan",
    Empty: "empty emptyset vacío vazio vide leer 空 无",
    Omission: "etc omitted omitting truncated skipped skipping abbreviated forth 省略 以此类推 \
        依此类推",
    /// It tells of an omission only beside an ellipsis.
    Continuation: "continue continues continued continuing rest remaining more pattern repeat \
        similar similarly until so 继续 其余",
    Small: "small little 小",
    Medium: "medium middle 中",
    Large: "large big 大",
    Smallest: "smallest 最小",
    Largest: "largest biggest 最大",
    State: "state states position configuration config board status pegs towers rods stacks estado \
        état zustand состояние 状态 狀態 局面 状態 상태",
    Phase: "phase stage part half 阶段",
    Final: "final 最终 最終",
    Answer: "answer 答案",
    List: "solution list sequence version 解法 方案 序列 解答",
    Correction: "corrected correct correction revised fixed updated 更正 修正 正确",
    Retraction: "wrong mistake mistakes incorrect error oops apologies apologize restart retry \
        redo actually wait fails failed 错 重新 不对",
    /// It takes a list back, with no other to follow.
    Withdrawal: "disregard retract 作废",
    /// It opens a thought about another puzzle.
    Supposition: "if suppose 如果 假如 若",
    /// It introduces moves that are only shown or checked.
    Illustration: "verify verification verifying check checking confirm validate validation \
        explanation walkthrough breakdown trace simulate simulation example examples illustrate \
        illustration instance sample last 验证 检查 解释 说明 例 最后 最後",
    /// It is a key of JSON whose value is free text.
    Comment: "reason reasoning thought thoughts thinking explanation rationale analysis plan \
        strategy comment note notes id type name role",
    /// It is how a person or a model speaks, and a program seldom does.
    Chatty: "i'll i'm i've let's let we'll here here's me sure certainly 我 我们",
    /// It stands between two tags that a sentence only mentions.
    Placeholder: "your here tags",
    /// After a backslash, it only dresses a text.
    Latex: "boxed text textbf texttt mathrm mathbf hline quad qquad left right",
    /// After a backslash, it is an ellipsis.
    Dots: "dots ldots cdots vdots",
}

pub const LONGEST_WIDE_WORD: usize = 4;

/// A word in lower case. A letter of ASCII is its own code, a known word is a small number, and
/// any other is a hash with this bit set.
pub type WordId = u32;
const UNKNOWN: WordId = 1 << 31;

/// The letters of a word so far, as a hash.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spelling(u64);

/// A set of senses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses(u64);

struct Lexicon {
    ids: FxHashMap<Spelling, WordId>,
    senses: Vec<Senses>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let letters = ('a'..='z').map(|letter| (Spelling::default().then(letter), letter.into()));
    let mut ids: FxHashMap<Spelling, WordId> = letters.collect();
    let mut senses = vec![Senses::default(); 128];
    for &(sense, words) in WORDS {
        for word in words.split(' ') {
            let id = *ids.entry(Spelling::of(word)).or_insert_with(|| {
                senses.push(Senses::default());
                senses.len() as WordId - 1
            });
            senses[id as usize].0 |= 1 << sense as u64;
        }
    }
    Lexicon { ids, senses }
});

impl Spelling {
    /// The text must be in lower case.
    pub fn of(text: &str) -> Spelling {
        text.chars().fold(Spelling::default(), Spelling::then)
    }

    /// Two words as one.
    pub fn joining(first: WordId, second: WordId) -> Spelling {
        Spelling(u64::from(first) << 32 | u64::from(second)).then(' ')
    }

    pub fn then(self, letter: char) -> Spelling {
        let mixed = self.0.rotate_left(23) ^ u64::from(letter);
        Spelling(mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn id(self) -> WordId {
        let known = LEXICON.ids.get(&self).copied();
        known.unwrap_or((self.0 >> 32) as WordId | UNKNOWN)
    }
}

pub fn is_known(word: WordId) -> bool {
    word & UNKNOWN == 0
}

impl Senses {
    pub fn of_word(word: WordId) -> Senses {
        let senses = LEXICON.senses.get(word as usize);
        senses.copied().unwrap_or_default()
    }

    pub fn has(self, sense: Sense) -> bool {
        self.0 >> sense as u64 & 1 == 1
    }

    #[inline]
    pub fn has_any(self, senses: &[Sense]) -> bool {
        let bits = senses.iter().map(|&sense| 1 << sense as u64);
        self.0 & bits.fold(0, |all, bit| all | bit) != 0
    }
}

impl FromIterator<Senses> for Senses {
    fn from_iter<I: IntoIterator<Item = Senses>>(sets: I) -> Senses {
        Senses(sets.into_iter().fold(0, |all, set| all | set.0))
    }
}

//! Assignments that cannot be set, and remarks on a program's mark.

use crate::model::language::{Language, say};
use crate::model::limits::MARKED_MOVES;
use crate::model::show::quote;
use crate::model::wording::{Control, Voice, Wording, problems};

problems! {
    enum MarkProblem, worded by voice {
        #[kind(Limit)]
        #[words(
            "a solution for {disks} is too long to mark; the limit is {most}",
            "{disks}的解太长，无法批改；最多 {most}",
            disks = voice.language.disks(*disks),
            most = voice.language.moves(MARKED_MOVES),
        )]
        TooLongToMark { disks: u32 },

        #[words(
            "the tower is at this goal from the start; name another peg, or `other`",
            "圆盘一开始就已在目标位置；请指定另一根柱子，或写 `other`",
        )]
        NothingToMark,
    }
}

/// What the runs of a program show, beyond the check of any one of them.
pub(crate) enum Remark {
    RightUntilTheEnd,
    UnclearLine,
    UnclearElsewhere {
        disks: u32,
    },
    GuessedGoal {
        goal: String,
    },
    AlwaysOneSize {
        disks: u32,
    },
    ChangesItsPeg {
        here: String,
        usual: String,
        usual_disks: u32,
    },
}

impl Wording for Remark {
    fn words(&self, voice: Voice) -> String {
        match self {
            Remark::RightUntilTheEnd => say!(voice, "the moves are right", "移动步骤正确"),
            Remark::UnclearLine => say!(
                voice,
                "it is not clear which move this is, if any",
                "看不出这是不是一步移动，或者是哪一步"
            ),
            Remark::UnclearElsewhere { disks } => {
                let disks = voice.language.disks(*disks);
                say!(
                    voice,
                    "its output for {disks} cannot be read, so its moves here are in doubt too",
                    "它对 {disks}的输出无法识别，因此这里的移动也无法确定",
                )
            }
            Remark::GuessedGoal { goal } => {
                let goal = quote(goal);
                let labels = voice.control(Control::Labels);
                say!(
                    voice,
                    "its names for the pegs do not say which is which, so the goal was guessed to \
                     be {goal}; {labels} settles it",
                    "从柱名看不出哪根是哪根，因此推测目标柱是 {goal}；可用 {labels} 指定",
                )
            }
            Remark::AlwaysOneSize { disks } => {
                let disks = voice.language.disks(*disks);
                say!(
                    voice,
                    "it always prints the solution for {disks}, whatever number it is given",
                    "无论输入多少，输出的总是 {disks}的解",
                )
            }
            Remark::ChangesItsPeg {
                here,
                usual,
                usual_disks,
            } => {
                let disks = voice.language.disks(*usual_disks);
                say!(
                    voice,
                    "the tower ends on {here}, but for {disks} it ends on {usual}",
                    "塔最后在 {here} 柱上，而 {disks}时却在 {usual} 柱上",
                )
            }
        }
    }
}

/// What an endless recursion means, for the student who wrote one.
pub fn endless_recursion(language: Language) -> &'static str {
    language.pick(
        "The function calls itself without end, so its base case is missing, or is never reached. \
         It needs a test such as `if n == 0` that returns without another call, and each call must \
         be for fewer disks.",
        "函数不停地调用自己，说明缺少递归出口，或者永远到不了递归出口。\
         函数里需要有 `if n == 0` 这样的判断，满足时直接返回、不再调用；而且每次调用的圆盘数都要减少。",
    )
}

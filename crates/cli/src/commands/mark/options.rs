//! The options of `hanoi mark`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::args::{BoardArgs, range, seconds, threads};
use crate::commands::HELP;
use crate::language::pick;

#[derive(Args)]
#[command(about = pick(
    "Run each student's program at several sizes, and give each a result and a reason",
    "用不同的圆盘数运行每位学生的程序，给出结果和原因",
))]
#[command(help_template = HELP, before_help = "  hanoi mark class/* --feedback feedback
  hanoi mark class/* --to other --csv -o marks.csv
  hanoi mark class/*.py --recursive")]
pub struct Mark {
    #[arg(value_name = "PATH", required = true)]
    #[arg(help = pick(
        "A file, a notebook, a folder or a zip for each student",
        "每位学生一个文件、笔记本、文件夹或 zip 压缩包",
    ))]
    pub(super) paths: Vec<PathBuf>,

    #[arg(long, value_name = "NAME")]
    #[arg(help = pick(
        "The program in each folder or zip [default: the only one]",
        "每个文件夹或压缩包里要运行的文件 [默认: 唯一能运行的那个]",
    ))]
    pub(super) file: Option<PathBuf>,

    #[arg(long, value_name = "TEMPLATE")]
    #[arg(help = pick(
        "What a program reads, where {n\u{2060}} is the number of disks [default: {n\u{2060}}\\n]",
        "写入程序标准输入的内容，{n\u{2060}} 是圆盘数 [默认: {n\u{2060}}\\n]",
    ))]
    pub(super) input: Option<String>,

    #[arg(long, value_name = "EXPRESSION")]
    #[arg(help = pick(
        "For Python: load only the definitions, and mark what this prints or returns; {function} is the recursive one",
        "用于 Python：只加载定义，批改这个表达式输出或返回的移动；{function} 代表那个递归函数",
    ))]
    pub(super) call: Option<String>,

    #[arg(long)]
    #[arg(help = pick(
        "For Python: the moves must come from a recursive function",
        "用于 Python：移动步骤必须由递归函数产生",
    ))]
    pub(super) recursive: bool,

    #[arg(long)]
    #[arg(help = pick(
        "Count a stray exit status, or a read past the input, as a crash",
        "退出状态不为 0 或读到输入末尾时，即使步骤正确也算运行出错",
    ))]
    pub(super) strict: bool,

    #[arg(long, value_name = "COMMAND")]
    #[arg(help = pick(
        "How to run one: {} is its path, and {n\u{2060}} the number of disks [default: by its ending]",
        "运行程序的命令：{} 是程序的路径，{n\u{2060}} 是圆盘数 [默认: 由扩展名决定]",
    ))]
    pub(super) run: Option<String>,

    #[arg(long, value_name = "COMMAND")]
    #[arg(help = pick(
        "How to build one first: {out} is a scratch path for the result",
        "事先编译程序的命令：{out} 是存放编译结果的临时路径",
    ))]
    pub(super) build: Option<String>,

    #[arg(long, value_name = "RANGE", default_value = "1..6", value_parser = range::<u32>)]
    #[arg(help = pick(
        "The numbers of disks to try, with both ends included",
        "要测试的圆盘数，包含两端",
    ))]
    pub(super) disks: RangeInclusive<u32>,

    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    #[arg(help = pick("The time that one run may take", "每次运行的时间上限（秒）"))]
    pub(super) timeout: Duration,

    #[arg(long, value_name = "N", value_parser = threads)]
    #[arg(help = pick(
        "How many programs run at once [default: one a core]",
        "同时运行多少个程序 [默认: 每个核心一个]",
    ))]
    pub(super) threads: Option<usize>,

    #[arg(long, value_name = "DIR")]
    #[arg(help = pick(
        "Write a file for each student here, with the smallest case that fails and why",
        "在这个文件夹里为每位学生写一份反馈，内容是出错的最小规模及其原因",
    ))]
    pub(super) feedback: Option<PathBuf>,

    #[arg(long)]
    #[arg(help = pick("Print one JSON object a program", "每个程序输出一个 JSON 对象"))]
    pub(super) json: bool,

    #[arg(long, conflicts_with = "json")]
    #[arg(help = pick("Print the table for a spreadsheet", "输出可用电子表格打开的 CSV"))]
    pub(super) csv: bool,

    #[arg(long, conflicts_with_all = ["json", "csv"])]
    #[arg(help = pick(
        "Print Gradescope's results.json for one student",
        "为一位学生输出 Gradescope 的 results.json",
    ))]
    pub(super) gradescope: bool,

    #[arg(short, long, value_name = "FILE")]
    #[arg(help = pick("Write the results to a file", "把结果写入文件"))]
    pub(super) output: Option<PathBuf>,

    #[arg(long, value_name = "PATH")]
    #[arg(help = pick("Let the programs read this path too", "允许程序读取这个路径"))]
    pub(super) allow: Vec<PathBuf>,

    #[arg(long)]
    #[arg(help = pick(
        "Run the programs with your own rights and environment",
        "不使用沙箱，以你的权限和环境变量运行程序",
    ))]
    pub(super) no_sandbox: bool,

    #[arg(long, value_name = "PEG", help_heading = pick("Puzzle", "题目"))]
    #[arg(help = pick(
        "The peg of the starting tower [default: the first]",
        "起始柱 [默认: 第一根]",
    ))]
    pub(super) from: Option<String>,

    #[arg(long, value_name = "PEG", help_heading = pick("Puzzle", "题目"))]
    #[arg(help = pick(
        "The goal peg, or `other` to let each program choose one [default: the last]",
        "目标柱；`other` 表示由程序自己选定一根 [默认: 最后一根]",
    ))]
    pub(super) to: Option<String>,

    #[command(flatten)]
    pub(super) board: BoardArgs,
}

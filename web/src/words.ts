/** The page's own words, in English and Chinese. Everything about a puzzle is worded by the engine. */

const WORDS = {
  title: ["Tower of Hanoi", "汉诺塔"],
  otherLanguage: ["中文", "English"],
  theme: ["Light or dark", "浅色或深色"],
  modes: ["What to do", "模式"],
  watch: ["Watch", "演示"],
  play: ["Play", "游戏"],
  check: ["Check", "检查"],
  explain: ["Explain", "讲解"],
  tower: ["The tower", "塔"],
  beside: ["Details", "详情"],
  timeline: ["Timeline", "时间轴"],
  first: ["To the start", "回到起点"],
  back: ["One move back", "后退一步"],
  forward: ["One move on", "前进一步"],
  last: ["To the end", "跳到终点"],
  run: ["Run", "播放"],
  pause: ["Pause", "暂停"],
  step: ["Step", "步数"],
  speed: ["Speed", "速度"],
  atStart: ["The start", "起始局面"],
  presumed: [" (presumed fewest)", "（推测最少）"],
  binary: ["The step in binary", "步数的二进制"],
  ternary: ["The step in ternary", "步数的三进制"],
  calls: ["Call stack", "调用栈"],
  searched: ["Found by search, with no recursion", "由搜索得到，没有递归"],
  graph: ["Among all positions", "在所有局面中的位置"],
  goal: ["Goal", "目标"],
  anyTower: ["A tower on any peg", "把圆盘集中到任意一根柱子"],
  howToPlay: [
    "Drag a disk, or tap two pegs, or type their numbers. A disk may never lie on a smaller one.",
    "拖动圆盘，或依次点两根柱子，也可以按柱子的序号。大圆盘不能压在小圆盘上。",
  ],
  solved: ["Solved: ", "完成："],
  lifted: ["Lifted. Where to?", "已拿起，放到哪里？"],
  undo: ["Undo", "撤销"],
  redo: ["Redo", "重做"],
  hint: ["Hint", "提示"],
  hinted: ["Hint: ", "提示："],
  noHint: ["No hint: the best move is out of reach from here.", "无法提示：从这里算不出最佳走法。"],
  restart: ["Restart", "重来"],
  random: ["Random", "随机题目"],
  arrange: ["Set up", "自己摆"],
  arrangeStart: [
    "Set up the start. A disk sinks to its place on any peg.",
    "摆出起点。圆盘可以放到任何柱子上，会自动排好。",
  ],
  arrangeGoal: ["Now set up the goal.", "再摆出目标。"],
  next: ["Next", "下一步"],
  done: ["Done", "完成"],
  cancel: ["Cancel", "取消"],
  paste: ["Paste or drop the moves", "粘贴或拖入移动步骤"],
  reply: ["It is a model's reply", "这是语言模型的回答"],
  file: ["Or open a file", "或打开文件"],
  tooLong: [
    "The page checks at most 2 MiB; the hanoi command takes any length.",
    "本页最多检查 2 MiB；hanoi 命令不限长度。",
  ],
  verdict: ["Verdict", "结论"],
  line: ["line", "行"],
  replay: ["Replay", "回放"],
  puzzle: ["The puzzle", "题目"],
  start: ["Disks, or a position", "圆盘数或局面"],
  rules: ["Rules", "规则"],
  classic: ["Classic", "经典"],
  adjacent: ["Neighbours only", "只能相邻"],
  cyclic: ["One way round", "单向循环"],
  star: ["Via the first peg", "经过第一根柱子"],
  listed: ["Other…", "其他…"],
  allowed: ["Allowed moves", "允许的移动"],
  pegs: ["Pegs", "柱子数"],
  from: ["From", "起点"],
  to: ["To", "目标"],
  labels: ["Names of the pegs", "柱子的名字"],
  badLink: ["This link cannot be followed: ", "无法打开这个链接："],
  badPuzzle: ["That is not a puzzle yet: ", "题目有误："],
  badStep: ["That step cannot be shown: ", "无法显示这一步："],
  tooHard: [
    "This search is too large for a page; the hanoi command can go further. ",
    "这个搜索对网页来说太大了，请用 hanoi 命令。",
  ],
} as const;

export type Word = keyof typeof WORDS;
export type Language = "en" | "zh";

export function language(): Language {
  return document.documentElement.lang === "en" ? "en" : "zh";
}

export function say(word: Word): string {
  return WORDS[word][language() === "en" ? 0 : 1];
}

/** Switches to the first of the wanted languages that the page has. */
export function speak(wanted: readonly string[]): void {
  const chosen = wanted.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  document.documentElement.lang = /^zh/i.test(chosen) ? "zh-CN" : "en";
  document.title = say("title");
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = say(element.dataset.text as Word);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = say(element.dataset.label as Word);
  }
}

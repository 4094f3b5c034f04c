/** Starts the engine, and keeps the address, the puzzle and the mode in step. All puzzle logic is the engine's. */

import start, { Grip, Puzzle, type Timeline } from "../generated/engine";
import { type Address, readAddress, writeAddress } from "./address";
import { describeBoard, showBoard } from "./board";
import { Check } from "./check";
import { byId, complain, messageOf } from "./dom";
import { factsOf, showForm, watchForm } from "./form";
import { showLesson } from "./lesson";
import { Play } from "./play";
import { Player } from "./player";
import { language, say, speak, type Word } from "./words";

const MODES = ["watch", "play", "check", "explain"];

const packed = Uint8Array.from(atob(byId("engine").textContent), (byte) => byte.charCodeAt(0));
const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
await start({ module_or_path: await unpacked.arrayBuffer() });

let address: Address = { start: "4" };
let solution: Timeline | undefined;

const player = new Player(() => {
  if (!solution) return;
  const step = player.step > 0n ? String(player.step) : undefined;
  writeAddress((address = { ...address, step }));
  if (address.mode !== "explain" || !step) byId("moment").replaceChildren();
  else showLesson(byId("moment"), solution.lesson(step), `${say("step")} ${step}`);
});
const check = new Check(player);
const play = new Play(changePuzzle);

function changePuzzle(options: Address): void {
  go({ ...address, ...options, step: undefined }, "badPuzzle");
}

/** Shows what an address asks for. If it states no puzzle, this says why, changes nothing and returns false. */
function go(wanted: Address, blame: Word): boolean {
  speak(wanted.lang ? [wanted.lang] : navigator.languages);
  let puzzle: Puzzle;
  try {
    puzzle = new Puzzle(JSON.stringify(wanted), language());
  } catch (error) {
    complain(say(blame) + messageOf(error));
    return false;
  }
  const mode = MODES.find((known) => known === wanted.mode) ?? "watch";
  writeAddress((address = { ...wanted, mode: mode === "watch" ? undefined : mode }));
  complain("");
  showMode(mode);
  showForm(wanted, factsOf(puzzle));
  play.close();
  check.open(undefined);
  if (mode !== "check") player.load(undefined);
  solution?.free();
  solution = undefined;

  if (mode === "play") play.open(puzzle);
  else if (mode === "check") check.open(puzzle);
  else watch(puzzle, wanted.step);
  return true;
}

function watch(puzzle: Puzzle, step = "0"): void {
  try {
    solution = puzzle.solve();
  } catch {
    complain(say("tooHard"));
    showBoard(puzzle.picture(factsOf(puzzle).start, Grip.none()));
    describeBoard(puzzle.describe(factsOf(puzzle).start));
    ["lesson", "moment"].forEach((id) => byId(id).replaceChildren());
    return;
  }
  showMode(address.mode ?? "watch");
  player.load(solution);
  complain(player.goTo(step));
  if (address.mode === "explain") showLesson(byId("lesson"), solution.lesson());
}

function showMode(mode: string): void {
  document.body.dataset.mode = mode;
  for (const element of document.querySelectorAll<HTMLElement>("[data-for]")) {
    element.hidden = !element.dataset.for?.split(" ").includes(mode);
  }
  for (const tab of document.querySelectorAll<HTMLElement>("nav button")) {
    tab.ariaCurrent = String(tab.dataset.mode === mode);
    tab.onclick = () => go({ ...address, mode: tab.dataset.mode }, "badPuzzle");
  }
}

function followLink(): void {
  const linked = readAddress();
  if (go({ start: "4", ...linked }, "badLink")) return;
  const message = byId("trouble").textContent;
  go({ start: "4", lang: linked.lang }, "badLink");
  complain(message);
}

byId("language").onclick = () => go({ ...address, lang: language() === "en" ? "zh" : "en" }, "badPuzzle");
byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
};
watchForm(changePuzzle);
addEventListener("hashchange", followLink);
followLink();
performance.mark("first picture");

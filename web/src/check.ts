/** Checks pasted or dropped moves, and shows the verdict. */

import type { Puzzle, Timeline } from "../generated/engine";
import { byId, make, messageOf } from "./dom";
import type { Player } from "./player";
import { say } from "./words";

/** A check of this much text is over before the page would seem to freeze. */
const MOST_BYTES = 2 << 20;

interface Diagnosis {
  verdict: string;
  title: string;
  headline: string;
  marks: { line: number; text: [before: string, meant: string, after: string]; why: string }[];
  advice: string[];
  notes: string[];
}

export class Check {
  private puzzle?: Puzzle;
  private timeline?: Timeline;
  /** A file is checked as its bytes, since only the engine reads every encoding. */
  private file?: Uint8Array;
  private readonly answer = byId<HTMLTextAreaElement>("answer");

  constructor(private readonly player: Player) {
    this.answer.oninput = () => {
      this.file = undefined;
      this.judge();
    };
    byId("reply").onchange = () => this.judge();
    byId("file").onchange = () => this.read(byId<HTMLInputElement>("file").files?.[0]);
    document.ondragover = (event) => void (this.puzzle && event.preventDefault());
    document.ondrop = (event) => {
      const file = this.puzzle && event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      void this.read(file);
    };
  }

  /** With no puzzle, it is closed. */
  open(puzzle: Puzzle | undefined): void {
    this.puzzle = puzzle;
    this.judge();
  }

  private async read(file: File | undefined): Promise<void> {
    if (!file) return;
    this.file = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
    this.answer.value =
      this.file.length > MOST_BYTES
        ? ""
        : await new Promise<string>((resolve) => {
            // Unlike `file.text()`, a FileReader honours the byte-order mark of UTF-16.
            const reader = new FileReader();
            reader.onloadend = () => resolve(String(reader.result ?? ""));
            reader.readAsText(file);
          });
    this.judge();
  }

  private judge(): void {
    if (!this.puzzle) return;
    const [old, bytes] = [this.timeline, this.file ?? new TextEncoder().encode(this.answer.value)];
    try {
      if (bytes.length > MOST_BYTES) throw new Error(say("tooLong"));
      this.timeline = this.puzzle.replay(bytes, byId<HTMLInputElement>("reply").checked);
      byId("verdict").replaceChildren(...(bytes.length ? this.describe(this.timeline) : []));
    } catch (error) {
      this.timeline = this.puzzle.replay(new Uint8Array(), false);
      byId("verdict").replaceChildren(make("h2", [messageOf(error)]));
    }
    this.player.load(this.timeline);
    this.player.toEnd();
    old?.free();
  }

  private describe(timeline: Timeline): HTMLElement[] {
    const { verdict, title, headline, marks, advice, notes } = JSON.parse(timeline.diagnosis() ?? "") as Diagnosis;
    const mark = ({ line, text: [before, meant, after], why }: Diagnosis["marks"][number]) =>
      make("pre", [`${say("line")} ${line}:  ${before}`, make("mark", [meant]), `${after}\n${why}`]);
    const replay = make("button", [say("replay")]);
    replay.onclick = () => {
      this.player.toEnd();
      this.player.run();
      byId("stage").scrollIntoView({ block: "nearest" });
    };
    return [
      make("h2", [`${title}: ${headline}`], ["optimal", "solved"].includes(verdict) ? "solved" : ""),
      ...marks.map(mark),
      ...advice.map((text) => make("p", [text])),
      ...notes.map((text) => make("p", [text], "muted")),
      replay,
    ];
  }
}

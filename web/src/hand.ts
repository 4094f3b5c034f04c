/** Turns drags, taps and keys on the pegs into "from this peg to that". It knows no rules. */

import { Grip, type Puzzle } from "../generated/engine";
import { describeBoard, showBoard } from "./board";
import { byId, make, prefersStillness } from "./dom";
import { say } from "./words";

const GLIDE_MS = 280;
const DRAG_PIXELS = 6;

export interface Table {
  puzzle: Puzzle;
  labels: string[];
  position(): string;
  /** Whether the move was made. */
  move(from: number, to: number): boolean;
  tell(message: string, refused?: boolean): void;
}

export class Hand {
  private table?: Table;
  private held?: number;
  private press?: { peg: number; x: number; y: number; dragging: boolean };
  private frame = 0;
  private readonly area = byId("pegs");

  constructor() {
    this.area.onpointerdown = (event) => {
      this.area.setPointerCapture(event.pointerId);
      this.press = { peg: this.pegAt(event), x: event.clientX, y: event.clientY, dragging: false };
    };
    this.area.onpointermove = (event) => this.drag(event);
    this.area.onpointerup = (event) => {
      if (this.press && (!this.press.dragging || this.held !== undefined))
        this.choose(this.pegAt(event), this.press.dragging);
      this.press = undefined;
    };
    this.area.onpointercancel = () => this.rest();
    document.addEventListener("keydown", (event) => this.key(event));
  }

  /** With no table, it ignores everything. */
  use(table: Table | undefined): void {
    this.table = table;
    const button = (_: string, peg: number) => {
      const element = make("button", []);
      // A pointer is handled above. A click with no count comes from a key or a screen reader.
      element.onclick = (event) => void (event.detail === 0 && this.choose(peg));
      return element;
    };
    this.area.replaceChildren(...(table?.labels ?? []).map(button));
    this.rest();
  }

  /** Shows the position with nothing held. */
  rest(): void {
    [this.held, this.press] = [undefined, undefined];
    this.draw(Grip.none());
    const pegs = this.table?.puzzle.describe(this.table.position());
    pegs?.forEach((line, peg) => this.area.children[peg]?.setAttribute("aria-label", line));
    if (pegs) describeBoard(pegs);
  }

  /** Shows the last move arriving, from a time between 0 and 1 on. */
  glide(from: number, to: number, first = 0): void {
    this.rest();
    const began = performance.now();
    const next = (now: number) => {
      const time = first + Math.max(now - began, 0) / GLIDE_MS;
      this.draw(time < 1 ? Grip.moving(from, to, time) : Grip.none());
      if (time < 1) this.frame = requestAnimationFrame(next);
    };
    if (!prefersStillness()) next(began);
  }

  private draw(grip: Grip): void {
    cancelAnimationFrame(this.frame);
    if (this.table) showBoard(this.table.puzzle.picture(this.table.position(), grip));
  }

  private share(event: PointerEvent): [number, number] {
    const { left, top, width, height } = this.area.getBoundingClientRect();
    const within = (share: number) => Math.min(Math.max(share, 0), 0.999);
    return [within((event.clientX - left) / width), within((event.clientY - top) / height)];
  }

  private pegAt(event: PointerEvent): number {
    return Math.floor(this.share(event)[0] * this.area.children.length);
  }

  private drag(event: PointerEvent): void {
    const press = this.press;
    if (!press) return;
    if (!press.dragging && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS) {
      [press.dragging, this.held] = [true, undefined];
      this.choose(press.peg);
    }
    if (press.dragging && this.held !== undefined) this.draw(Grip.dragging(this.held, ...this.share(event)));
  }

  /** The first choice lifts a disk, and the second puts it down. */
  private choose(peg: number, dropped = false): void {
    const [table, from] = [this.table, this.held];
    if (!table) return;
    if (from === undefined) {
      const refusal = table.puzzle.cannot_lift(table.position(), peg);
      table.tell(refusal ?? say("lifted"), refusal !== undefined);
      this.held = refusal ? undefined : peg;
      this.draw(refusal ? Grip.none() : Grip.lifting(peg));
    } else if (from !== peg && table.move(from, peg)) {
      this.glide(from, peg, dropped ? 0.8 : 0.3);
    } else {
      if (from === peg) table.tell("");
      this.rest();
    }
  }

  private key(event: KeyboardEvent): void {
    const typing = (event.target as Element).matches("input, select, textarea");
    if (!this.table || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const buttons = [...this.area.children] as HTMLElement[];
    const named = this.table.labels.findIndex((label) => label.toLowerCase() === event.key.toLowerCase());
    const peg = named >= 0 ? named : Number(event.key) - 1;
    const turn = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (buttons[peg]) this.choose(peg);
    else if (turn) buttons.at((buttons.indexOf(event.target as HTMLElement) + turn) % buttons.length)?.focus();
    else if (event.key === "Escape") this.rest();
  }
}

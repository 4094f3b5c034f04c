/** Plays a timeline, and keeps everything beside the pegs in step with it. Steps are BigInts throughout. */

import { number, type Timeline } from "../generated/engine";
import { describeBoard, showBoard } from "./board";
import { byId, complain, enable, make, messageOf, paint, prefersStillness } from "./dom";
import { say } from "./words";

const SPEEDS = [0.5, 1, 2, 4, 16, 64, 1024, 1_000_000];
/** The slider has at most this many stops. Its keys move by single steps, however long the timeline is. */
const STOPS = 100_000n;

interface Moment {
  total: string;
  presumed: boolean;
  move: string | null;
  pegs: string[];
  calls: string[] | null;
  digits: [base: number, digits: string] | null;
  graph: string | null;
}

export class Player {
  step = 0n;
  private timeline?: Timeline;
  private length = 0n;
  /** How far the step's move has come; 1 at rest. */
  private time = 1;
  private running = false;
  private frame = 0;
  private readonly slider = byId<HTMLInputElement>("timeline");
  private readonly field = byId<HTMLInputElement>("step");
  private readonly speed = byId<HTMLSelectElement>("speed");

  constructor(private readonly onStep: () => void) {
    this.speed.append(...SPEEDS.map((it) => new Option(`${it.toLocaleString("en")}×`, String(it), false, it === 1)));
    byId("run").onclick = () => (this.running ? this.jump(this.step) : this.run());
    byId("first").onclick = () => this.jump(0n);
    byId("last").onclick = () => this.jump(this.length);
    byId("back").onclick = () => this.jump(this.step - 1n);
    byId("forward").onclick = () => this.jump(this.step + 1n, this.step < this.length);
    this.slider.oninput = () => this.jump((this.length * BigInt(this.slider.value)) / BigInt(this.slider.max));
    this.slider.onkeydown = (event) => {
      const change = { ArrowRight: 1n, ArrowUp: 1n, ArrowLeft: -1n, ArrowDown: -1n }[event.key];
      if (change === undefined) return;
      event.preventDefault();
      this.jump(this.step + change);
    };
    this.field.onfocus = () => this.jump(this.step);
    this.field.onchange = () => complain(this.goTo(this.field.value));
  }

  /** With no timeline, it stands idle. */
  load(timeline: Timeline | undefined): void {
    this.timeline = timeline;
    this.length = BigInt(timeline?.length() ?? 0);
    this.slider.max = String(this.length > STOPS ? STOPS : this.length || 1n);
    byId("calls").style.removeProperty("--calls");
    if (!timeline) ["transport", "digits-part", "calls-part", "graph-part"].forEach((id) => (byId(id).hidden = true));
    this.jump(0n);
  }

  /** Jumps to a typed step, and returns what is wrong with it, if anything. */
  goTo(typed: string): string {
    try {
      this.timeline?.picture(number(typed), 1);
      this.jump(BigInt(number(typed)));
      return "";
    } catch (error) {
      return say("badStep") + messageOf(error);
    }
  }

  toEnd(): void {
    this.jump(this.length);
  }

  run(): void {
    this.step = this.step === this.length ? 0n : this.step;
    [this.running, this.time] = [true, 1];
    this.show();
    this.animate();
  }

  private jump(step: bigint, glide = false): void {
    this.step = step < 0n ? 0n : step > this.length ? this.length : step;
    [this.running, this.time] = [false, glide ? 0 : 1];
    this.show();
    this.animate();
  }

  private animate(last = performance.now()): void {
    cancelAnimationFrame(this.frame);
    if (!this.running && this.time >= 1) return;
    this.frame = requestAnimationFrame((now) => {
      const speed = this.running ? Number(this.speed.value) : 3;
      // A tab that was hidden takes up where it left off.
      const time = this.time + (Math.min(Math.max(now - last, 0), 100) / 1000) * speed;
      this.time = Math.min(time, 1);
      if (this.running && time >= 1) {
        this.step += BigInt(Math.floor(time));
        if (this.step > this.length) return this.jump(this.length);
        this.time = time % 1;
        this.show();
      } else {
        this.draw();
      }
      this.animate(now);
    });
  }

  private draw(): void {
    const still = prefersStillness() || (this.running && Number(this.speed.value) > 16);
    if (this.timeline) showBoard(this.timeline.picture(String(this.step), still ? 1 : this.time));
  }

  private show(): void {
    if (!this.timeline) return;
    const moment = JSON.parse(this.timeline.moment(String(this.step))) as Moment;
    this.draw();
    describeBoard(moment.pegs);
    byId("move").ariaLive = this.running ? "off" : "polite";
    byId("move").textContent = moment.move?.replace(/^./, (first) => first.toUpperCase()) ?? say("atStart");
    byId("run").textContent = say(this.running ? "pause" : "run");
    byId("total").textContent = `/ ${moment.total}${moment.presumed ? say("presumed") : ""}`;
    ["first", "back"].forEach((id) => enable(id, this.step > 0n));
    ["forward", "last"].forEach((id) => enable(id, this.step < this.length));
    this.field.value = String(this.step);
    this.field.style.setProperty("--digits", String(String(this.length).length));
    this.slider.value = String((this.step * BigInt(this.slider.max) + this.length / 2n) / (this.length || 1n));
    this.slider.ariaValueText = `${this.step} / ${this.length}`;
    this.showBeside(moment);
    this.onStep();
  }

  private showBeside({ calls, digits, graph }: Moment): void {
    if (document.body.dataset.mode === "check") return;
    const list = byId("calls");
    list.replaceChildren(...(calls ?? [say("searched")]).map((call) => make("li", [call])));
    // The list keeps its greatest height, so that what lies below it holds still.
    list.style.setProperty(
      "--calls",
      String(Math.max(list.children.length, Number(list.style.getPropertyValue("--calls")), 4)),
    );
    byId("digits-part").hidden = !digits;
    byId("digits-name").textContent = say(digits?.[0] === 3 ? "ternary" : "binary");
    byId("digits").textContent = digits?.[1] ?? "";
    byId("graph-part").hidden = !graph;
    paint(byId("graph"), graph ?? "");
  }
}

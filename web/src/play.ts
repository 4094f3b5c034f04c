/** The game, and setting up a puzzle by hand. */

import { type Game, Grip, type Puzzle } from "../generated/engine";
import type { Options } from "./address";
import { byId, enable, messageOf, paint } from "./dom";
import { type Facts, factsOf } from "./form";
import { Hand } from "./hand";
import { language, say } from "./words";

interface State {
  position: string;
  standing: string;
  solved: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

export class Play {
  private readonly hand = new Hand();
  private game?: Game;
  /** The puzzle of that game. It goes on until this changes. */
  private identity = "";

  constructor(private readonly change: (options: Options) => void) {}

  close(): void {
    this.hand.use(undefined);
  }

  open(puzzle: Puzzle): void {
    const facts = factsOf(puzzle);
    if (!this.game || this.identity !== puzzle.facts()) {
      this.game?.free();
      [this.game, this.identity] = [puzzle.game(), puzzle.facts()];
    }
    const game = this.game;
    const state = () => JSON.parse(game.state()) as State;
    const update = (message = "") => {
      const { standing, solved, canUndo, canRedo } = state();
      byId("standing").textContent = (solved ? say("solved") : "") + standing;
      byId("standing").classList.toggle("solved", solved);
      enable("undo", canUndo);
      enable("redo", canRedo);
      enable("hint", !solved);
      tell(solved ? say("solved") + message : message);
      byId("said").classList.toggle("unseen", solved);
    };
    const move = (from: number, to: number) => {
      try {
        update(game.play(from, to));
        return true;
      } catch (error) {
        tell(messageOf(error), true);
        return false;
      }
    };
    const retrace = ([from, to]: Uint8Array) => {
      update();
      if (from !== undefined && to !== undefined) this.hand.glide(from, to);
    };
    byId("undo").onclick = () => retrace(game.undo());
    byId("redo").onclick = () => retrace(game.redo());
    byId("hint").onclick = () => {
      const hint = game.hint();
      if (!state().solved) tell(hint ? say("hinted") + hint : say("noHint"));
    };
    byId("restart").onclick = () => {
      game.restart();
      update();
      this.hand.rest();
    };
    byId("random").onclick = () => this.shuffle(puzzle);
    byId("arrange").onclick = () => this.arrange(puzzle, facts, [], facts.start);

    game.speak(language());
    [byId("playing").hidden, byId("arranging").hidden] = [false, true];
    this.hand.use({ puzzle, labels: facts.labels, position: () => state().position, move, tell });
    showGoal(puzzle, facts);
    update();
  }

  private shuffle(puzzle: Puzzle): void {
    try {
      const [start, to] = puzzle.random(Math.random() * 2 ** 32);
      this.change({ start, to, from: undefined });
    } catch {
      tell(say("tooHard"), true);
    }
  }

  /** `settled` is empty while the start is set up, and then holds it while the goal is. */
  private arrange(puzzle: Puzzle, facts: Facts, settled: string[], position: string): void {
    const [start] = settled;
    const move = (from: number, to: number) => {
      position = puzzle.rearrange(position, from, to);
      tell("");
      // The disk may have sunk below others, so there is no glide.
      return false;
    };
    [byId("playing").hidden, byId("arranging").hidden] = [true, false];
    byId("standing").textContent = say(start ? "arrangeGoal" : "arrangeStart");
    byId("standing").classList.remove("solved");
    byId("arranged").textContent = say(start ? "done" : "next");
    byId("arranged").focus();
    byId("arranged").onclick = () =>
      start
        ? this.change({ start, to: position, from: undefined })
        : this.arrange(puzzle, facts, [position], facts.goal ?? position);
    byId("cancel").onclick = () => this.open(puzzle);
    this.hand.use({ puzzle, labels: facts.labels, position: () => position, move, tell });
    tell("");
  }
}

function tell(message: string, refused = false): void {
  byId("said").textContent = (refused ? "✗ " : "") + message;
  byId("said").className = refused ? "said refused" : "said";
}

function showGoal(puzzle: Puzzle, { goal }: Facts): void {
  byId("goal").hidden = !goal;
  byId("goal").ariaLabel = goal && puzzle.describe(goal).join("; ");
  paint(byId("goal"), goal ? puzzle.picture(goal, Grip.none()) : "");
  byId("goal-text").textContent = goal ? "" : say("anyTower");
}

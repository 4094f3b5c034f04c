/** The fields that state the puzzle. */

import type { Puzzle } from "../generated/engine";
import { OPTIONS, type Options } from "./address";
import { byId } from "./dom";
import { say } from "./words";

const RULES = ["classic", "adjacent", "cyclic", "star", "listed"] as const;

export interface Facts {
  disks: number;
  labels: string[];
  rules: string;
  start: string;
  startTower: string | null;
  goal: string | null;
  goalTower: string | null;
}

export function factsOf(puzzle: Puzzle): Facts {
  return JSON.parse(puzzle.facts()) as Facts;
}

function field(name: string): HTMLInputElement {
  return byId<HTMLFormElement>("puzzle").elements.namedItem(name) as HTMLInputElement;
}

export function watchForm(change: (options: Options) => void): void {
  const [form, menu] = [byId("puzzle"), byId<HTMLSelectElement>("rules")];
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = (event) => {
    if (event.target === menu)
      field("listed-moves").value = menu.value === "listed" ? field("listed-moves").placeholder : "";
    // A new number of disks leaves no use for a goal that was a position.
    if (event.target === field("start") && field("to").value.includes("/") && !field("start").value.includes("/"))
      field("to").value = "";
    const value = (name: string) =>
      name === "rules" ? field("listed-moves").value || menu.value.replace(/classic|listed/, "") : field(name).value;
    change(Object.fromEntries(OPTIONS.map((name) => [name, value(name).trim() || undefined])));
  };
}

/** What was left out shows as a placeholder. */
export function showForm(options: Options, { labels, startTower, goalTower }: Facts): void {
  const rules = options.rules?.trim().toLowerCase() ?? "classic";
  const chosen = RULES.find((name) => name === rules) ?? "listed";
  byId("rules").replaceChildren(...RULES.map((name) => new Option(say(name), name, false, name === chosen)));
  byId("listed").hidden = chosen !== "listed";
  const ring = labels.map((label, peg) => `${label}:${labels[(peg + 1) % labels.length]}`);
  const defaults = {
    start: "",
    from: startTower,
    to: goalTower,
    pegs: String(labels.length),
    labels: labels.join(","),
  };
  for (const [name, placeholder] of Object.entries(defaults)) {
    Object.assign(field(name), { value: options[name as keyof Options] ?? "", placeholder: placeholder ?? "" });
  }
  Object.assign(field("listed-moves"), {
    value: chosen === "listed" ? options.rules : "",
    placeholder: ring.join(","),
  });
}

/** Shows the engine's lessons. */

import { make } from "./dom";

type Block =
  { text: string } | { steps: string[] } | { lines: string[] } | { table: { head: string[]; rows: string[][] } };

interface Lesson {
  title: string;
  sections: { heading: string; blocks: Block[] }[];
}

function showBlock(block: Block): HTMLElement {
  if ("text" in block) return make("p", [block.text]);
  if ("lines" in block) return make("pre", [block.lines.join("\n")]);
  if ("steps" in block)
    return make(
      "ol",
      block.steps.map((step) => make("li", [step])),
    );
  const row = (cells: string[], tag: string) =>
    make(
      "tr",
      cells.map((cell) => make(cell ? tag : "td", [cell])),
    );
  return make("table", [row(block.table.head, "th"), ...block.table.rows.map((cells) => row(cells, "td"))]);
}

export function showLesson(element: HTMLElement, json: string, title?: string): void {
  const lesson = JSON.parse(json) as Lesson;
  const sections = lesson.sections.map((it) =>
    make("section", [make("h3", [it.heading]), ...it.blocks.map(showBlock)]),
  );
  element.replaceChildren(make("h2", [title ?? lesson.title]), ...sections);
}

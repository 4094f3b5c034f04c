/** Small helpers for the document. Whatever a user wrote only ever becomes a text node. */

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make(tag: string, children: (Node | string)[], className = ""): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Shows a picture from the engine, which has escaped all its text. */
export function paint(element: HTMLElement, svg: string): void {
  element.innerHTML = svg;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function complain(message: string): void {
  byId("trouble").textContent = message;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A button that is off keeps the keyboard's focus, which a disabled one would drop. */
export function enable(id: string, on: boolean): void {
  byId(id).ariaDisabled = String(!on);
}

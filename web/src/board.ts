/** The picture of the pegs, which every mode shares. */

import { byId, paint } from "./dom";

export function showBoard(svg: string): void {
  const picture = byId("picture");
  paint(picture, svg);
  const { width, height } = (picture.firstElementChild as SVGSVGElement).viewBox.baseVal;
  byId("board").style.setProperty("--aspect", String(width / height));
}

/** What a screen reader says for the picture. */
export function describeBoard(pegs: string[]): void {
  byId("picture").ariaLabel = pegs.join("; ");
}

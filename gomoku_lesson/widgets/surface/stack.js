// A wins array as a stack of tilted boards, one for each k. A layer is the list of its points.

import { directionOf, drawLine, samePoint } from "./diagram.js";
import { pageOf, range, svg } from "./dom.js";

const [HEIGHT, LEFT, WIDE, SLANT] = [420, 66, 104, 36];
const MOST_SPREAD = 10; // layers that are all shown at once
const MOST_LIT = 20;

/** The numbers of the layers that hold a point. */
export function layersAt(layers, point) {
  return point ? range(layers.length).filter((k) => layers[k].some((each) => samePoint(each, point))) : [];
}

/** A strip that stands for all of the layers, with a bracket round those that are shown. */
function drawOverview(picture, layers, shown, x) {
  const y = (k) => (k / layers.length) * HEIGHT;
  svg(picture, "rect", { x, y: 0, width: 12, height: HEIGHT, class: "gl-track" });
  const kinds = layers.map((layer) => (layer.length ? (directionOf(layer) ?? "loose") : null));
  for (let [first, k] = [0, 1]; k <= kinds.length; k += 1) {
    if (kinds[k] === kinds[first]) continue;
    if (kinds[first]) svg(picture, "rect", { x, y: y(first), width: 12, height: y(k - first), class: `gl-filled gl-${kinds[first]}` });
    first = k;
  }
  for (const k of shown) svg(picture, "rect", { x: x - 7, y: y(k), width: 6, height: Math.max(y(1), 2), class: "gl-bracket" });
}

/**
 * Draws into an <svg>. Layer `k` is picked out. With a `point`, each layer says whether it holds
 * it, and `showsLit` puts those that do before the others. `first` is the first layer's number.
 * Each layer's group has its index in data-k.
 */
export function drawStack(picture, [rows, cols], layers, { k, point, showsLit, first = 0 }) {
  const lit = layersAt(layers, point);
  const isLarge = layers.length > MOST_SPREAD;
  let shown = pageOf(k ?? 0, layers.length, isLarge ? 8 : MOST_SPREAD);
  if (isLarge && showsLit && lit.length) shown = lit.slice(0, MOST_LIT);
  const pitch = Math.min(HEIGHT / shown.length, 84);
  const deep = pitch * 0.86;
  const right = LEFT + WIDE + SLANT;
  picture.replaceChildren();
  picture.setAttribute("preserveAspectRatio", "xMidYMin");
  picture.setAttribute("viewBox", `0 -4 ${right + 60 + (isLarge ? 22 : 0)} ${HEIGHT + 8}`);
  const places = shown.map((_, n) => ([row, col]) => {
    const down = (row + 0.5) / rows;
    return [LEFT + SLANT * (1 - down) + (WIDE * (col + 0.5)) / cols, n * pitch + deep * down];
  });
  shown.forEach((number, n) => {
    const [place, top, isLit] = [places[n], n * pitch, lit.includes(number)];
    const state = `${number === k ? " gl-current" : ""}${isLit ? " gl-lit" : ""}${showsLit && point && !isLit ? " gl-dim" : ""}`;
    const group = svg(picture, "g", { class: `gl-layer${state}`, "data-k": number });
    svg(group, "rect", { x: 0, y: top - 2, width: right + 60, height: pitch, class: "gl-reach" });
    svg(group, "path", { d: `M${LEFT + SLANT} ${top}h${WIDE}l${-SLANT} ${deep}h${-WIDE}z`, class: "gl-sheet" });
    if (deep / rows > 4) {
      const across = range(rows).map((row) => `M${place([row, 0])}L${place([row, cols - 1])}`);
      const down = range(cols).map((col) => `M${place([0, col])}L${place([rows - 1, col])}`);
      svg(group, "path", { d: [...across, ...down].join(""), class: "gl-grid" });
    }
    drawLine(group, layers[number], place, Math.max(2.6, Math.min(6, (deep / rows) * 0.4)));
    const y = top + deep / 2;
    svg(group, "text", { x: LEFT, y, class: "gl-k" }, `k=${first + number}`);
    if (point) svg(group, "text", { x: right + 4, y, class: "gl-truth" }, isLit ? "True" : "False");
  });
  if (point && shown.length) {
    svg(picture, "path", { d: `M${places[0](point)}L${places.at(-1)(point)}`, class: "gl-through" });
    for (const [cx, cy] of places.map((place) => place(point))) {
      svg(picture, "ellipse", { cx, cy, rx: rows > 6 ? 5 : 9, ry: rows > 6 ? 3.5 : 7, class: "gl-pierced" });
    }
  }
  if (isLarge) drawOverview(picture, layers, shown, right + 68);
}

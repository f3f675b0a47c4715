// A board with things drawn on it. A point is [row, col], and a line is a list of points.

import { placeIn, range, svg } from "./dom.js";

const CELL = 40;
const DIRECTIONS = { "0,1": "across", "1,0": "down", "1,1": "down-right", "1,-1": "down-left" };

export function samePoint(a, b) {
  return Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
}

export function inOrder(line) {
  return [...line].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** The direction of points that are one unbroken line, in any order. Otherwise null. */
export function directionOf(line) {
  const points = inOrder(line);
  const steps = new Set(points.slice(1).map(([row, col], n) => `${row - points[n][0]},${col - points[n][1]}`));
  return (steps.size === 1 && DIRECTIONS[[...steps][0]]) || null;
}

/** Draws a line's band and beads. `place(point)` gives [x, y]. */
export function drawLine(parent, line, place, radius, kind = "") {
  const direction = directionOf(line);
  const group = svg(parent, "g", { class: `gl-line gl-${direction ?? "loose"} ${kind}` });
  if (direction) {
    const points = inOrder(line);
    svg(group, "path", { d: `M${place(points[0])}L${place(points.at(-1))}`, "stroke-width": radius * 1.1 });
  }
  for (const [cx, cy] of line.map(place)) svg(group, "circle", { cx, cy, r: radius });
}

function centre([row, col]) {
  return [col * CELL, row * CELL];
}

/** The point under the pointer, or null. */
export function pointAt(picture, event, [rows, cols]) {
  const { x, y } = placeIn(picture, event);
  const [row, col] = [Math.round(y / CELL) + 0, Math.round(x / CELL) + 0];
  return row >= 0 && row < rows && col >= 0 && col < cols ? [row, col] : null;
}

function drawGrid(picture, [rows, cols], scene) {
  const [right, bottom] = centre([rows - 1, cols - 1]);
  const font = Math.min(8 + Math.max(rows, cols) * 1.2, 24);
  const margin = scene.isBare ? 0 : font * 1.4;
  const spare = scene.hasRoom ? CELL : scene.isBare ? 0 : 4; // for points that are off the board
  const [before, after] = [CELL / 2 + Math.max(margin, spare), CELL / 2 + spare];
  picture.setAttribute("viewBox", `${-before} ${-before} ${right + before + after} ${bottom + before + after}`);
  picture.setAttribute("preserveAspectRatio", "xMidYMin");
  svg(picture, "rect", { x: -CELL / 2, y: -CELL / 2, width: cols * CELL, height: rows * CELL, rx: 5, class: "gl-wood" });
  const across = range(rows).map((row) => `M${cols > 1 ? 0 : -10} ${row * CELL}H${right || 10}`);
  const down = range(cols).map((col) => `M${col * CELL} ${rows > 1 ? 0 : -10}V${bottom || 10}`);
  if (!scene.numbers?.length || scene.stones) svg(picture, "path", { d: [...across, ...down].join(""), class: "gl-grid" });
  if (scene.isBare) return;
  const [row, col] = scene.rings?.[0] ?? [];
  const label = (x, y, number, isLit) => svg(picture, "text", { x, y, "font-size": font, class: `gl-index${isLit ? " gl-lit" : ""}` }, number);
  const edge = -CELL / 2 - margin / 2;
  range(rows).forEach((number) => label(edge, number * CELL, number, number === row));
  range(cols).forEach((number) => label(number * CELL, edge, number, number === col));
}

/**
 * Draws into an <svg>. `stones` are [row, col, color], `numbers` [row, col, text] and `heat`
 * [row, col, strength up to 1]. `lines` and `faint` are lines; `changed`, `dots`, `rings`,
 * `circled` and `cursor` are lists of points.
 */
export function drawBoard(picture, shape, scene = {}) {
  const { stones = [], numbers = [], heat = [], lines = [], faint = [] } = scene;
  const isOff = ([row, col]) => row < 0 || row >= shape[0] || col < 0 || col >= shape[1];
  // A point that is far off the board is drawn just outside its edge.
  const near = (point) => centre([0, 1].map((axis) => Math.max(-1, Math.min(point[axis], shape[axis]))));
  const disc = (point, r, kind) => {
    const [cx, cy] = near(point);
    svg(picture, "circle", { cx, cy, r, class: kind + (isOff(point) ? " gl-off" : "") });
  };
  const square = (point, attributes) => {
    const [x, y] = near(point).map((at) => at - CELL / 2);
    svg(picture, "rect", { x, y, width: CELL, height: CELL, ...attributes });
  };
  picture.replaceChildren();
  drawGrid(picture, shape, scene);
  for (const each of heat) square(each, { class: "gl-heat", opacity: 0.8 * each[2] });
  for (const point of scene.changed ?? []) square(point, { class: "gl-fresh", rx: 5 });
  for (const line of faint) drawLine(picture, line, near, faint.length > 30 ? 4 : 6, "gl-faint");
  for (const stone of stones) disc(stone, 16, `gl-stone gl-stone-${stone[2]}`);
  for (const line of lines) drawLine(picture, line, near, stones.length ? 7 : lines.length > 4 ? 8 : 11);
  for (const point of lines.flat().filter(isOff)) disc(point, 11, "gl-dot");
  for (const point of scene.dots ?? []) disc(point, 7, "gl-dot");
  for (const [row, col, text] of numbers) {
    const size = Math.min(scene.stones ? 15 : 20, 62 / text.length);
    const isHere = (point) => samePoint(point, [row, col]);
    const under = stones.find(isHere)?.[2] ?? (scene.changed?.some(isHere) ? "fresh" : "wood");
    svg(picture, "text", { x: col * CELL, y: row * CELL, "font-size": size, class: `gl-number gl-on-${under}` }, text);
  }
  for (const point of scene.circled ?? []) disc(point, 18, "gl-ring gl-circled");
  for (const point of scene.cursor ?? []) disc(point, 18, "gl-ring gl-dashed");
  for (const point of scene.rings ?? []) disc(point, 18, "gl-ring");
}

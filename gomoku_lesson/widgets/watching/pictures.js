// Chooses what to draw at a step: a search, a wins array, counters, or boards with points on them.

import { drawBoard } from "../surface/diagram.js";
import { fill, html, pageOf, range, svg } from "../surface/dom.js";
import { drawStack } from "../surface/stack.js";
import { shapeOf, shapesIn } from "./shapes.js";
import { textOf } from "./text.js";
import { drawTree } from "./tree.js";

const STEPS_REMEMBERED = 400;

function figure(parent, title, kind = "") {
  const element = html(parent, "figure", { class: kind });
  html(element, "figcaption", {}, title);
  return svg(element, "svg", { role: "img", "aria-label": title });
}

/** What the running calls can see, innermost first, and each list only once. */
function inSight(timeline) {
  const frames = timeline.frames().filter((frame, n, all) => all.findIndex((each) => timeline.functionOf(each) === timeline.functionOf(frame)) === n);
  const all = frames.slice(0, 4).flatMap((frame) => shapesIn(timeline, frame));
  const { kind, detail, frame } = timeline.step;
  if (kind === "return" && detail?.ref !== undefined) all.push({ name: "return", value: detail, frame, ...shapeOf(timeline, detail) });
  return all.filter(({ kind: shape, value }, n) => shape && (value.ref === undefined || all.findIndex((each) => each.value?.ref === value.ref) === n));
}

/** The indices at which a step's line names a variable, counted from the start. */
function indicesIn(step, { name, frame }, sizes) {
  const found = step.frame === frame ? step.lookups.filter(([each, ...keys]) => each === name && keys.length >= sizes.length && keys.every(Number.isInteger)) : [];
  return found.map((lookup) => sizes.map((size, axis) => (lookup[axis + 1] < 0 ? lookup[axis + 1] + size : lookup[axis + 1])));
}

/** What `find` gives for the latest step for which it gives anything. */
function latest(timeline, find) {
  for (let at = timeline.at; at >= Math.max(0, timeline.at - STEPS_REMEMBERED); at -= 1) {
    const found = find(timeline.steps[at]);
    if (found !== undefined) return found;
  }
  return undefined;
}

function drawWins(parent, timeline, wins, words) {
  const { shape, layers, cells, name } = wins;
  const lists = cells.flatMap((row, r) => row.map((items, c) => ({ items, point: [r, c] })));
  const refs = new Set(lists.map(({ items }) => items.ref));
  const touched = (step) => {
    const [number, at] = step.changes.findLast(([each]) => refs.has(each)) ?? [];
    const list = lists.findLast(({ items }) => items.ref === number && items.offset <= at);
    return indicesIn(step, wins, [...shape, layers.length])[0] ?? (list && [...list.point, at - list.items.offset]);
  };
  const [row, col, k] = latest(timeline, touched) ?? [];
  const isOn = row < shape[0] && col < shape[1] && row >= 0 && col >= 0;
  const rings = k === undefined ? [] : [[row, col]];
  const changed = lists.filter(({ items }) => timeline.isChanged(items, k)).map(({ point }) => point);
  const group = html(parent, "div", { class: "gl-row gl-wide" });
  const title = k === undefined ? name : `k = ${k}`;
  drawBoard(figure(group, title, shape[1] > 7 ? "gl-large" : ""), shape, { lines: layers[k] ? [layers[k]] : [], faint: layers.filter((layer, n) => n !== k && layer.length).slice(-12), rings, changed, hasRoom: k !== undefined && !isOn });
  const heading = isOn ? `${name}[${row}][${col}]` : fill(words.layers, { count: layers.length });
  drawStack(figure(group, heading), shape, layers, { k: Math.max(0, Math.min(k, layers.length - 1)) === k ? k : undefined, point: isOn ? [row, col] : null });
}

/** The lines of a board, in the course's order. */
function courseLines([rows, cols], connect) {
  const lines = [[0, 1], [1, 0], [1, 1], [1, -1]].flatMap(([down, right]) =>
    range(rows * cols).map((n) => range(connect).map((step) => [Math.floor(n / cols) + step * down, (n % cols) + step * right])));
  return lines.filter((line) => line.at(-1)[0] < rows && line.at(-1)[1] >= 0 && line.at(-1)[1] < cols);
}

/** The lines that a list has one number for each of, with their board's shape. */
function countedLines({ items }, seen, found) {
  const board = seen.find(({ kind }) => kind === "board");
  const own = seen.find((each) => (each.layers ?? each.lines)?.length === items.length);
  if (own) return { lines: own.layers ?? own.lines, shape: own.shape ?? board?.shape ?? found.shape ?? found.extent };
  const shape = board?.shape ?? [15, 15];
  found.lines ??= {};
  const lines = (found.lines[shape] ??= courseLines(shape, Math.min(5, Math.max(...shape))));
  return lines.length === items.length && lines.length > Math.max(...shape) ? { lines, shape } : null;
}

function drawCounters(parent, timeline, counters, { lines, shape }, stones) {
  const touched = (step) => counters.flatMap((each) => [
    ...indicesIn(step, each, [lines.length]).flat(),
    ...step.changes.filter(([number]) => number === each.items.ref).map(([, at]) => at - each.items.offset),
  ])[0];
  const k = latest(timeline, touched);
  const element = html(parent, "figure", { class: "gl-wide" });
  html(element, "figcaption", {}, counters.map(({ name }) => `${name}[k]`).join(" · "));
  const tiles = html(element, "div", { class: "gl-tiles" });
  for (const number of pageOf(Math.max(k ?? 0, 0), lines.length, 8)) {
    const tile = html(tiles, "div", { class: `gl-tile${number === k ? " gl-current" : ""}` });
    html(tile, "small", {}, `k=${number}`);
    drawBoard(svg(tile, "svg"), shape, { lines: [lines[number]], stones, isBare: true });
    const counts = html(tile, "div");
    for (const { items } of counters) html(counts, timeline.isChanged(items, number) ? "mark" : "b", {}, textOf(timeline, items[number]));
  }
}

/** The points and lines in sight, as parts of a scene. */
function marksOf(timeline, seen) {
  const of = (wanted) => seen.filter(({ kind }) => kind === wanted);
  const own = timeline.variables(timeline.step.frame);
  const named = ["row", "col"].map((name) => own.find((each) => each.name === name)?.value);
  const isLine = ({ points }) => points.length <= 6;
  return {
    faint: of("lines").flatMap(({ lines }) => lines.slice(-200)),
    lines: of("points").filter(isLine).slice(0, 1).map(({ points }) => points),
    dots: of("points").filter((each) => !isLine(each)).flatMap(({ points }) => points.slice(0, 700)),
    circled: of("point").slice(0, 2).map(({ points }) => points[0]),
    cursor: named.every(Number.isInteger) ? [named] : [],
  };
}

function drawBoards(parent, timeline, seen, found, most) {
  // The last is the one that the function made for itself, and so gets the most room.
  const all = seen.filter(({ kind }) => kind === "board" || kind === "table");
  const boards = all.filter(({ frame }) => frame === all[0].frame).slice(-most);
  const marks = marksOf(timeline, seen);
  const group = html(parent, "div", { class: "gl-row" });
  for (const board of boards) {
    const rings = indicesIn(timeline.step, board, board.shape);
    const hasRoom = [...rings, ...(board.stones ? marks.cursor : [])].some(([row, col]) => row < 0 || col < 0 || row >= board.shape[0] || col >= board.shape[1]);
    const { shape, stones, numbers, changed } = board;
    drawBoard(figure(group, board.name, board === boards.at(-1) && boards[0].kind === "board" ? "gl-main-board" : ""), shape, { ...(stones && marks), stones, numbers, changed, rings, hasRoom });
  }
  if (boards.length) return;
  const names = seen.filter(({ kind }) => kind === "points" || kind === "lines").map(({ name }) => name);
  drawBoard(figure(group, [...new Set(names)].join(" · ") || " "), found.shape ?? found.extent.map((side) => Math.max(side, 3)), { ...marks, hasRoom: true });
}

/** `found` comes from survey(). */
export function drawPictures(parent, timeline, found, words) {
  parent.replaceChildren();
  let seen = inSight(timeline);
  const search = timeline.frames().find((frame) => timeline.functionOf(frame).isRecursive);
  if (search !== undefined) {
    const call = found.calls.get(search);
    const picture = figure(parent, fill(words.calls, timeline.functionOf(search)), "gl-wide");
    const listName = drawTree(picture, timeline, call, words);
    if (listName || !call.board || Math.max(...call.board.shape) <= 5) return;
    seen = seen.filter(({ kind }) => kind === "board");
  }
  const wins = seen.find(({ kind }) => kind === "wins");
  const board = seen.find(({ kind }) => kind === "board" || kind === "table");
  const counters = seen.filter((each) => each.kind === "numbers" && countedLines(each, seen, found)).slice(0, 3);
  if (counters.length) {
    const alike = counters.filter(({ items }) => items.length === counters[0].items.length);
    drawCounters(parent, timeline, alike, countedLines(counters[0], seen, found), board?.stones);
  } else if (wins) drawWins(parent, timeline, wins, words);
  const isShared = parent.children.length > 0;
  if (board || (found.hasPoints && !isShared)) drawBoards(parent, timeline, seen, found, isShared ? 1 : 2);
}

// Recognises a value by its shape, whatever it is called.

import { range } from "../surface/dom.js";

const LARGEST_SIDE = 26;
const STONES = new Map([[0, 0], [1, 1], [2, 2], [".", 0], [" ", 0], ["X", 1], ["O", 2]]);

export function numberOf(value) {
  if (value?.float) return Number(value.float.replace("inf", "Infinity"));
  return typeof value === "number" ? value : null;
}

function isPoint(items) {
  return items?.length === 2 && items.every((at) => Number.isInteger(at) && Math.abs(at) <= 2 * LARGEST_SIDE);
}

function gameShape({ shape, setup, first, items: moves }, timeline) {
  const played = moves.map((move, n) => move && [...move, n % 2 ? 3 - first : first]);
  const changed = played.filter((stone, n) => stone && timeline.isChanged(moves, n));
  return { kind: "board", shape, stones: [...setup, ...played.filter(Boolean)], changed, toMove: moves.length % 2 ? 3 - first : first };
}

export function isStone(value) {
  return STONES.has(numberOf(value) ?? value);
}

/** Has survey() found that this list, or a row of it, has this property? */
function isKnown(property, timeline, whole, rows) {
  return [whole, ...rows].some(({ ref }) => timeline.objects[ref]?.[property]);
}

function gridShape(whole, rows, timeline) {
  const shape = [rows.length, Math.max(...rows.map((row) => row.length))];
  if (!shape[1] || Math.max(...shape) > LARGEST_SIDE) return null;
  const cells = rows.flatMap((items, row) => items.map((value, col) => [row, col, numberOf(value) ?? value]));
  if (cells.some(([, , value]) => value !== null && typeof value === "object")) return null;
  const changed = cells.filter(([row, col]) => timeline.isChanged(whole, row) || timeline.isChanged(rows[row], col));
  const isTable = ["isTreeOrCounts", "outgrowsStones"].some((property) => isKnown(property, timeline, whole, rows));
  if (!isTable && cells.every(([, , value]) => STONES.has(value))) {
    const stones = cells.map(([row, col, value]) => [row, col, STONES.get(value)]).filter((stone) => stone[2]);
    const numbers = Math.max(...shape) <= 7 ? cells.map(([row, col, value]) => [row, col, String(value)]) : [];
    return { kind: "board", shape, stones, numbers, changed };
  }
  const text = (value) => (typeof value === "number" ? String(Number(value.toFixed(2))) : ({ true: "T", false: "F", null: "·" }[value] ?? value.slice(0, 6)));
  return { kind: "table", shape, numbers: cells.map(([row, col, value]) => [row, col, text(value)]), changed };
}

function winsShape(cells) {
  const shape = [cells.length, Math.max(...cells.map((row) => row.length))];
  if (Math.max(...shape) > LARGEST_SIDE) return null;
  const layers = range(Math.max(0, ...cells.flat().map((items) => items.length))).map(() => []);
  for (const [row, lists] of cells.entries()) {
    for (const [col, items] of lists.entries()) {
      for (let k = 0; k < items.length; k += 1) {
        if (items[k] === false || items[k] === 0) continue;
        const number = items[k] === true ? 1 : numberOf(items[k]);
        if (number === 1) layers[k].push([row, col]);
        else if (number !== 0) return null;
      }
    }
  }
  return layers.length ? { kind: "wins", shape, layers, cells } : null;
}

/** Gives {kind, ...}: "board", "table", "wins", "point", "points", "lines" or "numbers". Or null. */
export function shapeOf(timeline, value) {
  const object = timeline.objects[value?.ref];
  if (object?.kind === "game") return gameShape(object, timeline);
  const items = timeline.itemsOf(value);
  if (!items?.length) return null;
  if (Array.isArray(value)) return isPoint(value) ? { kind: "point", points: [value] } : null;
  if (items.every((item) => numberOf(item) !== null)) return { kind: "numbers", items };
  const rows = items.map((item) => timeline.itemsOf(item));
  if (!rows.every(Boolean)) return null;
  // Tuples are points. Lists of two numbers are a narrow board, until a number says otherwise.
  const isNarrowBoard = !Array.isArray(items[0]) && (rows.length < 3 || rows.flat().every((at) => STONES.has(at)));
  const mayBePoints = !isKnown("isTreeOrCounts", timeline, items, rows);
  if (mayBePoints && rows.every(isPoint) && !isNarrowBoard) return { kind: "points", points: rows };
  const cells = rows.map((row) => row.map((item) => timeline.itemsOf(item)));
  if (!cells.flat().length || !cells.flat().every(Boolean)) return gridShape(items, rows, timeline);
  if (!mayBePoints) return null;
  return cells.flat().every(isPoint) ? { kind: "lines", lines: cells, points: cells.flat() } : winsShape(cells);
}

/** A frame's variables, each with its shape, and the boards that a dictionary holds. */
export function shapesIn(timeline, frame) {
  return timeline.variables(frame).flatMap((variable) => {
    const object = timeline.objects[variable.value?.ref];
    const own = { ...variable, ...shapeOf(timeline, variable.value) };
    if (object?.kind !== "dict" || object.items.length > 20) return [own];
    const inner = object.items.map((value, n) => n % 2 && { name: `${variable.name}[${JSON.stringify(object.items[n - 1])}]`, value, frame, isInner: true, ...shapeOf(timeline, value) });
    return [own, ...inner.filter((each) => each.kind === "board")];
  });
}

// The running function's variables, and a sentence on what the step did to them.

import { html, pageOf, range, say } from "../surface/dom.js";
import { numberOf } from "./shapes.js";
import { lookupText, textOf } from "./text.js";

const MOST_CELLS = 12;

/** Is one of these objects the value, or inside it? */
function holds(timeline, value, numbers, depth = 4) {
  const object = timeline.objects[value?.ref];
  if (!object || !numbers.size) return false;
  return numbers.has(value.ref) || (depth > 0 && object.items.some((item) => item?.ref !== undefined && holds(timeline, item, numbers, depth - 1)));
}

/** The variables, each with whether this step assigned it or changed something in it. */
export function changedVariables(timeline) {
  const { frame, changes, kind } = timeline.step;
  const numbers = new Set(changes.map(([number]) => number).filter((number) => number !== frame));
  return timeline.variables(frame).map((variable) => ({
    ...variable,
    isAssigned: kind === "call" ? !variable.isGlobal : timeline.isChanged(timeline.objects[frame].items, variable.slot),
    isAltered: kind !== "call" && holds(timeline, variable.value, numbers),
  }));
}

/** A list of numbers, with each index under its item. */
function drawCells(parent, timeline, items) {
  const isSame = (other) => other?.ref === items.ref && other.offset === items.offset;
  const named = timeline.step.lookups.map((lookup) => timeline.follow(lookup)).find((found) => isSame(found?.items))?.index;
  const changed = items.findIndex((_, n) => timeline.isChanged(items, n));
  const object = timeline.objects[items.ref];
  object.focus = Math.min(named ?? (changed < 0 ? (object.focus ?? 0) : changed), items.length - 1);
  const page = pageOf(object.focus, items.length, MOST_CELLS);
  const cells = html(parent, "span", { class: "gl-cells" });
  if (page[0] > 0) html(cells, "i", {}, "…");
  for (const index of page) {
    const cell = html(cells, "span", { class: index === named ? "gl-named" : "" });
    html(cell, timeline.isChanged(items, index) ? "mark" : "b", {}, textOf(timeline, items[index], 8));
    html(cell, "small", {}, index);
  }
  if (page.at(-1) < items.length - 1) html(cells, "i", {}, "…");
}

/** "3 × 3 × 8" for lists that are nested three deep, whose text would say little. */
function sizesOf(timeline, value) {
  const sizes = [];
  let item = value;
  for (let items; sizes.length < 3 && item?.ref !== undefined && (items = timeline.itemsOf(item)); [item] = items) sizes.push(items.length);
  return sizes.length === 3 && typeof item === "boolean" ? `[${sizes.join(" × ")}]` : null;
}

/** A dictionary such as a game's state gets a box for each key. */
function byKey(timeline, variable) {
  const { kind, items } = timeline.objects[variable.value?.ref] ?? {};
  if (kind !== "dict" || !items.length || items.length > MOST_CELLS || typeof items[0] !== "string") return [variable];
  const numbers = new Set(timeline.step.changes.map(([number]) => number));
  return range(items.length / 2).map((n) => {
    const [key, value] = items.slice(2 * n);
    const isAltered = timeline.isChanged(items, 2 * n + 1) || holds(timeline, value, numbers);
    return { ...variable, name: `${variable.name}[${textOf(timeline, key)}]`, value, isAltered };
  });
}

export function drawVariables(parent, timeline, given, words) {
  const variables = given.flatMap((variable) => byKey(timeline, variable));
  parent.replaceChildren();
  const isLong = ({ value }) => value?.ref !== undefined && timeline.objects[value.ref].kind !== "game";
  for (const variable of [...variables.filter((each) => !isLong(each)), ...variables.filter(isLong)]) {
    const { name, value, isAssigned, isAltered, isGlobal } = variable;
    const box = html(parent, "div", { class: `gl-variable${isAssigned || isAltered ? " gl-changed" : ""}`, "data-name": name });
    html(box, "span", { class: "gl-name" }, isGlobal ? `${name} (${words.global})` : name);
    const items = ["list", "array"].includes(timeline.objects[value?.ref]?.kind) && timeline.itemsOf(value);
    if (items?.length && items.every((item) => numberOf(item) !== null)) drawCells(box, timeline, items);
    else html(box, "b", {}, sizesOf(timeline, value) ?? textOf(timeline, value, 38));
  }
}

function sayChanges(parent, timeline, variables, words) {
  const { lookups, changes } = timeline.step;
  const sentences = [];
  const told = new Set();
  const text = (value) => sizesOf(timeline, value) ?? textOf(timeline, value, 30);
  for (const lookup of lookups) {
    const found = timeline.follow(lookup);
    if (!found) continue;
    const isWritten = timeline.isChanged(found.items, found.index);
    if (isWritten) told.add(lookup[0]);
    // The entry was named before the line ran, so it may belong to a list that has been replaced.
    const isStale = variables.some(({ name, isAssigned }) => name === lookup[0] && isAssigned);
    if (!isStale && (isWritten || found.value?.ref === undefined)) sentences.push([isWritten ? words.is_now : words.is, { name: lookupText(lookup), value: text(found.value) }]);
  }
  for (const { name, value, isAssigned, isAltered } of variables) {
    const own = changes.filter(([number]) => number === value?.ref);
    const hasGained = own.length === 1 && own[0][2] === 0 && own[0][3].length === 1;
    if (isAssigned) sentences.push([words.is_now, { name, value: text(value) }]);
    else if (hasGained) sentences.push([words.gains, { name, value: text(own[0][3][0]) }]);
    else if (isAltered && !told.has(name)) sentences.push([words.changed, { name }]);
  }
  const distinct = new Map(sentences.map((sentence) => [sentence[1].name, sentence]));
  for (const sentence of [...distinct.values()].slice(0, 3)) say(parent, ...sentence);
}

export function drawCaption(parent, timeline, variables, words) {
  const { kind, detail, frame } = timeline.step;
  const { name } = timeline.functionOf(frame);
  if (kind === "call") {
    const given = variables.filter((each) => each.isAssigned).map(({ value }) => textOf(timeline, value, 16));
    return say(parent, words.call, { call: `${name}(${given.join(", ")})` });
  }
  if (kind === "return" && timeline.step.changes.length) sayChanges(parent, timeline, variables, words);
  if (kind === "return") return say(parent, words.return, { name, value: sizesOf(timeline, detail) ?? textOf(timeline, detail, 50) });
  if (kind === "turn") say(parent, detail[1] >= detail[0] ? words.turn_of : words.turn, { number: detail[0], count: detail[1] });
  else if (kind === "error") say(parent, words.error, { error: detail ?? "" });
  else if (kind !== "line") say(parent, words[kind]);
  sayChanges(parent, timeline, variables, words);
  if (!parent.children.length) say(parent, words.unchanged);
}

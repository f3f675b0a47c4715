// One pass through the whole recording, for what only hindsight can tell: the size of the
// board that points lie on, which lists are trees or counts, whether anything can be drawn, and the calls of a search.

import { isStone, shapeOf, shapesIn } from "./shapes.js";
import { textOf } from "./text.js";

const FRAMES_SAMPLED = 30;
const DRAWN = ["board", "table", "wins", "points", "lines"];

function givenShape(timeline) {
  const given = Object.fromEntries(timeline.variables(timeline.step.frame).map(({ name, value }) => [name, value]));
  const shape = [given.rows ?? given.size, given.cols ?? given.size ?? given.rows];
  return shape.every((side) => Number.isInteger(side) && side > 0 && side <= 26) ? shape : null;
}

/** A node of the tree of calls. Its parent is the nearest call of the same function. */
function addCall(timeline, calls) {
  const { frame } = timeline.step;
  const { function: number, caller, from } = timeline.objects[frame];
  let parent = calls.get(caller);
  while (parent && parent.function !== number) parent = calls.get(timeline.objects[parent.frame].caller);
  const given = timeline.variables(frame).filter((each) => !each.isGlobal);
  const call = { frame, function: number, parent, from, given, began: timeline.at, children: [] };
  const drawable = given.find(({ value }) => timeline.objects[value?.ref]?.kind === "game" || timeline.itemsOf(value)?.length <= 26);
  const shape = drawable && timeline.functions[number].isRecursive && shapeOf(timeline, drawable.value);
  if (shape?.kind === "board") call.board = { ref: drawable.value.ref, shape: shape.shape, stones: shape.stones, toMove: shape.toMove };
  parent?.children.push(call);
  calls.set(frame, call);
}

/** Marks the lists that this step shows to be no board and no points, whatever they hold now. */
function markNumbers(timeline, call) {
  const { objects, step } = timeline;
  const mark = (value) => objects[value?.ref]?.kind === "list" && Object.assign(objects[value.ref], { isTreeOrCounts: true });
  const holds = (list, value) => timeline.itemsOf(list)?.some((item) => JSON.stringify(item) === JSON.stringify(value));
  for (const [number, , , added] of step.changes) {
    const object = objects[number];
    if (object.kind === "frame") continue;
    if (!added.every((item) => item?.ref !== undefined || isStone(item))) object.outgrowsStones = true;
    const isAddedTo = /\]\s*[-+]=/.test(timeline.functionOf(step.frame).lines[step.line - 1]);
    if (isAddedTo) object.isTreeOrCounts = true;
  }
  if (step.kind === "call") {
    call.given.forEach(({ name, value }, n) => {
      if (name === "tree") mark(value);
      if (holds(call.parent?.given[n]?.value, value)) mark(call.parent.given[n].value);
    });
  } else if (step.kind === "return") {
    call.returned = step.detail;
    if (call.children.some(({ returned }) => returned?.ref !== undefined && holds(step.detail, returned))) mark(step.detail);
  }
}

function markRecursion({ objects, functions }) {
  for (const frame of objects.filter(({ kind }) => kind === "frame")) {
    let caller = objects[frame.caller];
    while (caller && caller.function !== frame.function) caller = objects[caller.caller];
    if (caller) functions[frame.function].isRecursive = true;
  }
}

export function survey(timeline) {
  const found = { calls: new Map(), extent: [0, 0], hasPictures: false };
  const edges = [];
  markRecursion(timeline);
  timeline.steps.forEach((step, at) => {
    timeline.seek(at);
    if (at === 0) found.shape = givenShape(timeline);
    if (step.kind === "call") addCall(timeline, found.calls);
    const call = found.calls.get(step.frame);
    markNumbers(timeline, call);
    if (step.kind === "return") Object.assign(call, { ended: at, result: textOf(timeline, step.detail, 8) });
    // The loop that makes the calls is cut if the function returns before its last turn.
    const loopEnd = timeline.functionOf(step.frame).loops[step.line];
    if (step.kind === "turn") (call.loops ??= new Map()).set(step.line, { last: loopEnd, turns: step.detail });
    if (step.kind === "done") call.loops?.delete(step.line);
    if (step.kind === "return" || step.kind === "call") edges.push(at);
  });
  for (const call of found.calls.values()) if (timeline.objects[call.board?.ref]?.isTreeOrCounts) delete call.board;
  for (const at of [...edges.slice(0, FRAMES_SAMPLED), timeline.steps.length - 1]) {
    timeline.seek(at);
    const { step } = timeline;
    const returned = step.kind === "return" ? [shapeOf(timeline, step.detail) ?? {}] : [];
    for (const { kind, points = [] } of [...timeline.frames().slice(0, 3).flatMap((frame) => shapesIn(timeline, frame)), ...returned]) {
      found.hasPictures ||= DRAWN.includes(kind);
      found.hasPoints ||= kind === "points" || kind === "lines";
      for (const point of points) found.extent = found.extent.map((side, axis) => Math.min(Math.max(side, point[axis] + 1), 26));
    }
  }
  found.hasPictures ||= timeline.functions.some((each) => each.isRecursive);
  return found;
}

// The calls of a recursive function, as a tree that grows. Branches that it leaves out are cut.

import { drawBoard, samePoint } from "../surface/diagram.js";
import { pageOf, range, svg } from "../surface/dom.js";
import { textOf } from "./text.js";

const TREE = { width: 440, height: 430, mostEnds: 14, mostLevels: 6, pathLevels: 5, mostInRow: 9 };

/** How many turns of the loop that made the calls were never taken. */
function turnsLeft({ ended, children, loops }) {
  if (ended === undefined || !children.length) return 0;
  const { from } = children.at(-1);
  const open = [...(loops ?? [])].filter(([head, { last }]) => head <= from && from <= last);
  const [turn, count] = open.at(-1)?.[1].turns ?? [0, 0];
  return count === null ? 1 : count - turn;
}

/** A search of nested lists: the whole tree is there from the start. */
function listNode(timeline, value, call, slot, cutAt, depth) {
  const items = (depth < 12 && !Array.isArray(value) && timeline.itemsOf(value)) || [];
  const waiting = [...(call?.children ?? [])];
  const isFor = (item) => (child) => JSON.stringify(child.given[slot]?.value) === JSON.stringify(item);
  const children = items.map((item) => {
    const index = waiting.findIndex(isFor(item));
    const child = index < 0 ? null : waiting.splice(index, 1)[0];
    // An end that is read without a call of its own is not cut.
    const isCut = !child && (!call || turnsLeft(call) > 0);
    return listNode(timeline, item, child, slot, isCut ? (call?.ended ?? cutAt) : undefined, depth + 1);
  });
  return { call, children, cutAt, isKnown: true, text: items.length ? "" : textOf(timeline, value, 6) };
}

function callNode(timeline, call) {
  const children = call.children.map((child) => callNode(timeline, child));
  const cuts = range(Math.min(turnsLeft(call), 400)).map(() => ({ children: [], cutAt: call.ended }));
  const before = call.parent?.board?.stones ?? [];
  const move = call.parent && call.board?.stones.find((stone) => !before.some((each) => samePoint(each, stone)));
  const numbers = call.given.filter(({ value }) => typeof value === "number");
  const label = move ? `${move[0]},${move[1]}` : call.board ? "" : numbers.slice(0, 2).map(({ value }) => value).join(",");
  return { call, children: [...children, ...cuts], label, move };
}

function treeOf(timeline, root) {
  const isBranch = (value, of) => timeline.itemsOf(of)?.some((item) => JSON.stringify(item) === JSON.stringify(value));
  const slot = root.given.findIndex(({ value }, n) => root.children.length && root.children.every((child) => isBranch(child.given[n]?.value, value)));
  const tree = slot < 0 ? callNode(timeline, root) : listNode(timeline, root.given[slot].value, root, slot, undefined, 0);
  const measure = (node) => {
    node.children.forEach(measure);
    node.ends = node.children.reduce((sum, child) => sum + child.ends, 0) || 1;
    node.levels = 1 + Math.max(0, ...node.children.map((child) => child.levels));
  };
  measure(tree);
  return Object.assign(tree, { slot });
}

/** Every node has its place from the start, so that nothing moves as the tree grows. */
function placeAll(node, left, level, unit, parent) {
  const place = { node, parent, level, x: left + (node.ends * unit) / 2, room: node.ends * unit };
  let next = left;
  return [place, ...node.children.flatMap((child) => placeAll(child, (next += child.ends * unit) - child.ends * unit, level + 1, unit, place))];
}

/** A tree that is too large shows the way to the current call, with the branches beside it. */
function placePath(tree, isRunning, isSeen) {
  const path = [tree];
  for (let next; (next = path.at(-1).children.find(isRunning)); ) path.push(next);
  const shown = path.slice(1 - TREE.pathLevels);
  const places = [{ node: shown[0], level: 0, x: TREE.width / 2, room: 100, isDeep: shown[0] !== tree }];
  shown.forEach((node, level) => {
    const parent = places.find((place) => place.node === node);
    const latest = shown[level + 1] ?? node.children.findLast((child) => child.call && isSeen(child));
    const page = pageOf(Math.max(node.children.indexOf(latest), 0), node.children.length, TREE.mostInRow);
    const room = Math.min(TREE.width / page.length, 100);
    page.forEach((index, n) => places.push({ node: node.children[index], parent, level: level + 1, room, x: TREE.width / 2 + (n - (page.length - 1) / 2) * room }));
  });
  return places;
}

export function rootOf(call) {
  let root = call;
  while (root.parent) root = root.parent;
  return root;
}

/** Draws into an <svg> the tree that `current` is a call of. */
export function drawTree(picture, timeline, current, words) {
  const root = rootOf(current);
  const tree = (root.tree ??= treeOf(timeline, root));
  const now = timeline.at;
  const hasBegun = ({ call }) => call?.began <= now;
  const isRunning = (node) => hasBegun(node) && !(node.call.ended < now);
  const isCut = (node) => node.cutAt <= now;
  const isSeen = (node) => node.isKnown || hasBegun(node) || isCut(node);
  const isWhole = tree.ends <= TREE.mostEnds && tree.levels <= TREE.mostLevels;
  const places = isWhole ? placeAll(tree, 0, 0, TREE.width / tree.ends) : placePath(tree, isRunning, isSeen);
  const levels = isWhole ? tree.levels : Math.min(tree.levels, TREE.pathLevels);
  const pitch = Math.min(TREE.height / levels, 125);
  const hasBoards = root.board && Math.max(...root.board.shape) <= 5;
  picture.setAttribute("preserveAspectRatio", "xMidYMin");
  picture.setAttribute("viewBox", `0 0 ${TREE.width} ${pitch * levels}`);
  const narrowest = isWhole ? TREE.width / tree.ends : TREE.width / Math.min(TREE.mostInRow, Math.max(6, tree.children.length));
  const [edges, nodes] = [svg(picture, "g"), svg(picture, "g")];
  for (const place of places.filter(({ node }) => isSeen(node))) {
    const { node, parent, x, room } = place;
    const size = Math.min(Math.min(room, Math.max(narrowest, 44)) - 4, hasBoards ? pitch - 34 : Math.min(44, pitch - 28), 64);
    const y = place.level * pitch + size / 2 + 6;
    place.bottom = y + size / 2;
    const isDone = node.call?.ended <= now;
    const state = isCut(node) ? "cut" : node.call === current ? "current" : isRunning(node) ? "running" : isDone ? "done" : "ahead";
    const group = svg(nodes, "g", { class: `gl-node gl-node-${state}` });
    if (place.isDeep) svg(edges, "path", { d: `M${x} 0V${y}`, class: "gl-edge gl-node-ahead" });
    if (parent) svg(edges, "path", { d: `M${parent.x} ${parent.bottom}L${x} ${y - size / 2}`, class: `gl-edge gl-node-${state}` });
    if (parent && isCut(node) && !isCut(parent.node)) {
      const [cutX, cutY] = [x + (parent.x - x) * 0.3, y - size / 2 + (parent.bottom - y + size / 2) * 0.3];
      svg(nodes, "path", { d: `M${cutX - 6} ${cutY - 6}l12 12m0 -12l-12 12`, class: "gl-cut" });
    }
    const text = isDone ? node.call.result : node.text || (isCut(node) && !node.isKnown ? words.cut : isRunning(node) ? "?" : "");
    const write = (at, fit) => svg(group, "text", { x, y: at, "font-size": Math.min(21, (1.6 * fit) / Math.max(text.length, 1)) }, text);
    const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
    svg(group, "rect", { ...box, rx: hasBoards || !node.children.length ? 5 : size / 2 });
    if (hasBoards && node.call?.board) {
      drawBoard(svg(group, "svg", box), node.call.board.shape, { stones: node.call.board.stones, changed: node.move ? [node.move] : [], isBare: true });
      if (isDone) write(y + size / 2 + 12, room).classList.add("gl-result");
    } else {
      write(y, size - 5);
      if (node.label) svg(group, "text", { x, y: y + size / 2 + 10, "font-size": Math.min(14, (1.6 * room) / node.label.length), class: "gl-label" }, node.label);
    }
  }
  return tree.slot < 0 ? null : current.given[tree.slot]?.name;
}

// explore_layers: the learner fills an empty wins array, by clicking the points of each line.

import { inOrder, pointAt, samePoint } from "../surface/diagram.js";
import { button, fill, html, onKeys, say } from "../surface/dom.js";
import { layersAt } from "../surface/stack.js";
import { ARROWS, Panes, moved, pointText } from "./panes.js";

function render({ model, el }) {
  const [words, shape, lines] = ["words", "shape", "lines"].map((name) => model.get(name));
  const keyOf = (line) => inOrder(line).join(" ");
  const right = new Set(lines.map(keyOf));
  el.classList.add("gl-frame");
  const root = html(el, "div", { class: "gl gl-explorer", tabindex: 0, role: "group", "aria-label": words.label });
  const bar = html(root, "div", { class: "gl-controls" });
  const progress = html(bar, "b", { class: "gl-progress" });
  const panes = new Panes(root, shape, words);
  let layers = model.get("layers");
  let [k, point, isJustFound] = [0, null, false];

  const twinOf = (number) => layers.findIndex((layer, n) => n !== number && keyOf(layer) === keyOf(layers[number]));
  const isLine = (number) => right.has(keyOf(layers[number]));
  const found = () => new Set(layers.map(keyOf).filter((key) => right.has(key))).size;
  const nextOpen = () => layers.findIndex((_, n) => !isLine(n) || (twinOf(n) >= 0 && twinOf(n) < n));

  function store(changed) {
    layers = changed;
    model.set("layers", layers);
    model.save_changes();
  }

  function mark(clicked) {
    point = clicked ?? point;
    if (clicked && found() < lines.length) {
      if (isJustFound) k = nextOpen(); // a finished line stays in view until the next click
      const others = layers[k].filter((each) => !samePoint(each, point));
      store(layers.with(k, others.length < layers[k].length ? others : [...others, point]));
      isJustFound = isLine(k) && twinOf(k) < 0;
    }
    draw();
  }

  function message() {
    if (found() === lines.length) return ["gl-success", words.all, { count: lines.length }];
    if (isJustFound) return ["gl-success", words.found, { k }];
    if (isLine(k)) return twinOf(k) < 0 ? ["", words.holds, { k }] : ["gl-problem", words.twice, { k: twinOf(k) }];
    return layers[k].length < lines[0].length ? ["", words.invite, { k, connect: lines[0].length }] : ["gl-problem", words.wrong];
  }

  function draw() {
    const [tone, ...sentence] = message();
    progress.textContent = fill(words.progress, { found: found(), count: lines.length });
    panes.caption.className = `gl-caption ${tone}`;
    panes.caption.replaceChildren();
    say(panes.caption, ...sentence);
    const showsLit = found() === lines.length && point && !isJustFound;
    const scene = showsLit ? { lines: layersAt(layers, point).map((n) => layers[n]) } : { lines: [layers[k]], faint: layers.filter((_, n) => n !== k && isLine(n)) };
    panes.draw(showsLit ? pointText(point) : `k = ${k}`, scene, layers, { k: showsLit ? undefined : k, point, showsLit });
    isJustFound &&= found() < lines.length;
  }

  function pickLayer(number) {
    if (number === null || !layers[number]) return;
    [k, point, isJustFound] = [number, null, false];
    draw();
  }

  button(bar, words.again, () => {
    store(layers.map(() => []));
    pickLayer(0);
  });
  panes.board.addEventListener("click", (event) => mark(pointAt(panes.board, event, shape)));
  panes.stack.addEventListener("click", (event) => pickLayer(panes.layerAt(event)));
  const onArrow = ({ key }) => {
    point = moved(point, key, shape);
    draw();
  };
  pickLayer(Math.max(nextOpen(), 0));
  return onKeys(root, {
    ...Object.fromEntries(Object.keys(ARROWS).map((key) => [key, onArrow])),
    Enter: () => mark(point),
    " ": () => mark(point),
    PageUp: () => pickLayer(k - 1),
    PageDown: () => pickLayer(k + 1),
  });
}

export default { render };

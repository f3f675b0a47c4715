// explore_wins and explore_lines: point at a square to see its layers, or at a layer to see its line.

import { directionOf, pointAt, samePoint } from "../surface/diagram.js";
import { button, fill, html, onKeys, say } from "../surface/dom.js";
import { layersAt } from "../surface/stack.js";
import { Stepper } from "../surface/stepper.js";
import { ARROWS, Panes, moved, pointText } from "./panes.js";

const MOST_NAMED = 10; // points of one line
const SETTLE_MS = 300;

function render({ model, el }) {
  const [words, shape, groups] = ["words", "shape", "groups"].map((name) => model.get(name));
  el.classList.add("gl-frame");
  const root = html(el, "div", { class: "gl gl-explorer", tabindex: 0, role: "group", "aria-label": words.label });
  const tabs = groups.length > 1 ? html(root, "div", { class: "gl-controls" }) : null;
  const buttons = tabs ? groups.map(({ name }, number) => button(tabs, name, () => choose(number, 0))) : [];
  let [group, point, pinned, isLayerPicked, timer] = [0, null, null, true, null];
  const stepper = new Stepper(root, words, () => {
    [point, pinned, isLayerPicked] = [null, null, true];
    draw();
  });
  const panes = new Panes(root, shape, words);

  function choose(number, step) {
    group = number;
    buttons.forEach((each, n) => each.setAttribute("aria-pressed", n === number));
    stepper.start(groups[group].lines.length, step);
  }

  function describe(line) {
    const points = line.slice(0, MOST_NAMED).map(pointText).join(" ") + (line.length > MOST_NAMED ? " …" : "");
    say(panes.caption, line.length ? words.points : words.empty, { points });
    if (line.length > 1 && !directionOf(line)) say(panes.caption, words.broken, { count: line.length });
  }

  function draw() {
    const { lines, first } = groups[group];
    const k = isLayerPicked ? stepper.step : undefined;
    const through = layersAt(lines, point).map((number) => lines[number]);
    const direction = directionOf(lines[stepper.step]);
    const starts = point ? [] : lines.slice(0, k).filter((line) => direction && directionOf(line) === direction).map((line) => line.slice(0, 1));
    panes.caption.replaceChildren();
    if (isLayerPicked) describe(lines[k]);
    else say(panes.caption, words.through, { point: pointText(point), count: through.length });
    const scene = isLayerPicked ? { lines: [lines[k]], faint: [...through, ...starts] } : { lines: through };
    panes.draw(isLayerPicked ? `k = ${first + k}` : pointText(point), scene, lines, { k, point, first, showsLit: true });
    if (!panes.list.hasChildNodes()) panes.list.append(html(root, "p", {}, `${fill(words.total, { count: lines.length, first, last: first + lines.length - 1 })} ${words.invite}`));
    clearTimeout(timer);
    timer = setTimeout(() => {
      model.set("chosen", { group, step: stepper.step }); // for the saved picture
      model.save_changes();
    }, SETTLE_MS);
  }

  function pick(wanted) {
    if (samePoint(wanted, point) && !isLayerPicked) return;
    [point, isLayerPicked] = [wanted, !wanted];
    draw();
  }

  function pickLayer(event) {
    const k = panes.layerAt(event);
    if (k === null || (k === stepper.step && isLayerPicked)) return;
    stepper.pause();
    [stepper.step, stepper.slider.value, isLayerPicked] = [k, k, true];
    draw();
  }

  // A click keeps its point, so that the pointer can go on to that point's layers.
  panes.board.addEventListener("pointermove", (event) => pick(pointAt(panes.board, event, shape) ?? pinned));
  panes.board.addEventListener("pointerdown", (event) => pick((pinned = pointAt(panes.board, event, shape))));
  panes.board.addEventListener("pointerleave", () => pick(pinned));
  for (const type of ["pointermove", "pointerdown"]) panes.stack.addEventListener(type, pickLayer);
  const onArrow = (event) => {
    if (event.shiftKey) pick((pinned = moved(point, event.key, shape)));
    else stepper.go(stepper.step + ARROWS[event.key][0] + ARROWS[event.key][1]);
  };
  const stopKeys = onKeys(root, { ...stepper.keys, ...Object.fromEntries(Object.keys(ARROWS).map((key) => [key, onArrow])) });
  choose(model.get("chosen").group, model.get("chosen").step);
  return () => {
    stopKeys();
    stepper.pause();
    clearTimeout(timer);
  };
}

export default { render };

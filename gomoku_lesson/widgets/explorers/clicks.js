// The classic board, one unit to a pixel, with room around it to click outside.
// It reports pixels and knows nothing of points: that is the learner's job.

import { onKeys, placeIn, svg } from "../surface/dom.js";

const ROOM = 50;
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

function drawBoard(picture, { side, step, stars }) {
  const [width, first, last] = [side * step, step / 2, (side - 0.5) * step];
  svg(picture, "rect", { width, height: width, class: "explorer-wood" });
  for (let at = first; at <= last; at += step) {
    svg(picture, "path", { d: `M${first} ${at}H${last}M${at} ${first}V${last}`, class: "explorer-rule" });
  }
  for (const [row, col] of stars) {
    svg(picture, "circle", { cx: first + col * step, cy: first + row * step, r: 3, class: "explorer-star" });
  }
  for (let at = 0; at <= width; at += 3 * step) {
    svg(picture, "path", { d: `M${at} 0v-6M0 ${at}h-6`, class: "explorer-rule" });
    svg(picture, "text", { x: at, y: -12, "text-anchor": "middle" }, at || "x=0");
    svg(picture, "text", { x: -8, y: at + 6, "text-anchor": "end" }, at || "y=0");
  }
}

function drawStones(layer, model) {
  const { step } = model.get("grid");
  layer.replaceChildren();
  for (const [row, col, color] of model.get("stones")) {
    const centre = { cx: (col + 0.5) * step, cy: (row + 0.5) * step };
    svg(layer, "circle", { ...centre, r: 13, class: `explorer-stone explorer-stone-${color}` });
  }
  const [x, y] = model.get("clicked");
  if (x !== undefined) {
    svg(layer, "path", { d: `M${x - 5} ${y - 5}l10 10m0 -10l-10 10`, class: "explorer-clicked" });
  }
}

function render({ model, el }) {
  const grid = model.get("grid");
  const width = grid.side * grid.step;
  const picture = svg(el, "svg", {
    viewBox: `${-ROOM} ${-ROOM} ${width + 2 * ROOM} ${width + 2 * ROOM}`,
    tabindex: 0,
    role: "application",
    "aria-label": grid.label,
  });
  drawBoard(picture, grid);
  const stones = svg(picture, "g");
  const cursor = svg(picture, "path", { class: "explorer-cursor" });
  const readout = svg(picture, "text", { x: width / 2, y: width + 30, "text-anchor": "middle", role: "status" });
  let [x, y] = [width / 2, width / 2];

  function moveTo(...place) {
    [x, y] = place.map((at) => Math.floor(Math.min(Math.max(at, -ROOM), width + ROOM - 1)));
    cursor.setAttribute("d", `M${x - 12} ${y}h24M${x} ${y - 12}v24`);
    readout.textContent = `x = ${x}, y = ${y}`;
  }

  function follow(event) {
    const pixel = placeIn(picture, event);
    moveTo(pixel.x, pixel.y);
  }

  function onKey(event) {
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const distance = event.shiftKey ? 1 : grid.step;
    moveTo(x + right * distance, y + down * distance);
    if (!(event.key in ARROWS)) model.send({ x, y });
  }

  picture.addEventListener("pointermove", follow);
  picture.addEventListener("click", (event) => {
    follow(event);
    model.send({ x, y });
  });
  const redraw = () => drawStones(stones, model);
  moveTo(x, y);
  redraw();
  const stopKeys = onKeys(picture, Object.fromEntries([...Object.keys(ARROWS), "Enter", " "].map((key) => [key, onKey])));
  model.on("change:stones change:clicked", redraw);
  return () => {
    stopKeys();
    model.off("change:stones change:clicked", redraw);
  };
}

export default { render };

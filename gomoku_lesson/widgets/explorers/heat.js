// explore_weights: a board that is darker where a point scores more.

import { drawBoard } from "../surface/diagram.js";
import { svg } from "../surface/dom.js";

function render({ model, el }) {
  el.classList.add("gl", "gl-heat-map");
  const picture = svg(el, "svg", { "aria-hidden": true }); // the caption says what it shows
  const draw = () => drawBoard(picture, model.get("scene").shape, model.get("scene"));
  draw();
  model.on("change:scene", draw);
  return () => model.off("change:scene", draw);
}

export default { render };

// What both wins explorers show: a board, the stack of layers, and one point's list.

import { drawBoard } from "../surface/diagram.js";
import { fill, html, svg } from "../surface/dom.js";
import { drawStack, layersAt } from "../surface/stack.js";

const LONGEST_LIST = 24; // beyond it, runs of False are counted

export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function moved(point, key, shape) {
  return point ? point.map((at, axis) => Math.max(0, Math.min(at + ARROWS[key][axis], shape[axis] - 1))) : [0, 0];
}

export function pointText([row, col]) {
  return `(${row},\u00a0${col})`;
}

export class Panes {
  constructor(root, shape, words) {
    Object.assign(this, { shape, words });
    this.caption = html(root, "div", { class: "gl-caption", role: "status" });
    const row = html(root, "div", { class: "gl-panes" });
    [[this.boardTitle, this.board], [this.stackTitle, this.stack]] = ["gl-board", "gl-stack"].map((kind) => {
      const figure = html(row, "figure");
      return [html(figure, "figcaption"), svg(figure, "svg", { class: kind })];
    });
    this.list = html(root, "div", { class: "gl-list" });
  }

  /** The index of the layer under the pointer, or null. */
  layerAt({ target }) {
    const k = target.closest("[data-k]")?.dataset.k;
    return k === undefined ? null : Number(k);
  }

  /** `scene` is for drawBoard, and `view` for drawStack. */
  draw(title, scene, layers, view) {
    const { point, first = 0 } = view;
    const name = point && `wins[${point[0]}][${point[1]}]`;
    this.boardTitle.textContent = title;
    this.stackTitle.textContent = name || fill(this.words.layers, { count: layers.length });
    drawBoard(this.board, this.shape, { ...scene, rings: point ? [point] : [] });
    drawStack(this.stack, this.shape, layers, view);
    this.list.replaceChildren();
    this.list.classList.toggle("gl-long", layers.length > 10); // so that the board keeps its size
    if (point && !first) this.drawList(name, layersAt(layers, point), layers.length);
  }

  drawList(name, lit, count) {
    const parts = [];
    for (let k = 0; k < count; k += 1) {
      const isTrue = lit.includes(k);
      if (count > LONGEST_LIST && parts.at(-1)?.isTrue === isTrue) parts.at(-1).times += 1;
      else parts.push({ isTrue, times: 1 });
    }
    this.list.append(`${name} = [`);
    parts.forEach(({ isTrue, times }, n) => {
      html(this.list, isTrue ? "mark" : "span", {}, `${isTrue ? "True" : "False"}${times > 1 ? `×${times}` : ""}`);
      this.list.append(n < parts.length - 1 ? ", " : "]");
    });
  }
}

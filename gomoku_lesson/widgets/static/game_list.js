// A button for each game that Python sends (see game_list.py), with a small picture of it.

const SVG = "http://www.w3.org/2000/svg";
const FILLS = [null, "#111", "#fff"];
const FEWEST_LINES = 7;

function add(parent, element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const shape = (parent, tag, attributes) => add(parent, document.createElementNS(SVG, tag), attributes);

function drawPicture(parent, { size: [rows, cols], stones }) {
  // Only the part with the stones: the whole board would make them specks.
  const spans = [0, 1].map((axis) => {
    const places = stones.map((stone) => stone[axis]);
    return places.length ? [Math.min(...places), Math.max(...places)] : [0, 0];
  });
  const side = Math.max(Math.min(FEWEST_LINES, Math.max(rows, cols)), ...spans.map(([a, b]) => b - a + 1));
  const [top, left] = [rows, cols].map((length, axis) => {
    const centred = Math.round((spans[axis][0] + spans[axis][1] - side + 1) / 2);
    return Math.max(0, Math.min(centred, length - side));
  });
  const viewBox = `${left - 0.6} ${top - 0.6} ${side + 0.2} ${side + 0.2}`;
  const picture = shape(parent, "svg", { viewBox, "aria-hidden": true });
  const across = Array.from({ length: rows }, (_, row) => `M0 ${row}H${cols - 1}`);
  const down = Array.from({ length: cols }, (_, col) => `M${col} 0V${rows - 1}`);
  shape(picture, "path", { d: [...across, ...down].join(""), stroke: "#5b3d17", "stroke-width": 0.05 });
  for (const [cy, cx, color] of stones) shape(picture, "circle", { cx, cy, r: 0.46, fill: FILLS[color] });
}

export default {
  render({ model, el }) {
    el.classList.add("gomoku-games");
    model.get("games").forEach((game, index) => {
      const button = add(el, document.createElement("button"), { class: "gomoku-game" });
      drawPicture(button, game);
      const words = add(button, document.createElement("span"), {});
      for (const line of game.lines) add(words, document.createElement("span"), {}).textContent = line;
      button.addEventListener("click", () => model.send({ index }));
    });
  },
};

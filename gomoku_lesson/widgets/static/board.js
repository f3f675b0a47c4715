// Draws the scene that Python sends (see scene.py) and reports clicks and keys.
// It knows no rules and holds no sentences. Text only ever goes in through textContent.
// Units in the picture are grid steps: the point (row, col) is at x = col, y = row.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 0.7;
const LABELLED_MARGIN = 1.2;
const STONE_RADIUS = 0.46;
const COLOR_CLASSES = ["none", "black", "white"];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const REPLAY_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

// ---- Small helpers

function append(parent, element, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

const html = (parent, tag, attributes = {}, text) =>
  append(parent, document.createElement(tag), attributes, text);

const svg = (parent, tag, attributes = {}, text) =>
  append(parent, document.createElementNS(SVG, tag), attributes, text);

const circle = (parent, [row, col], r, attributes) =>
  svg(parent, "circle", { cx: col, cy: row, r, ...attributes });

const segment = (parent, [y1, x1], [y2, x2], attributes) =>
  svg(parent, "line", { x1, y1, x2, y2, ...attributes });

const label = (parent, [y, x], text, className) =>
  svg(parent, "text", { x, y, dy: "0.35em", class: className }, text);

const samePoint = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
const entryAt = (entries, point) => entries.find((entry) => samePoint(entry, point));
const fill = (template, fields) => template.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

function setText(element, text) {
  // Writing the same text again would make a screen reader repeat it.
  if (element.textContent !== text) element.textContent = text;
}

// ---- The wood, the grid and the stones

function defineGradient(defs, tag, attributes, stops) {
  const gradient = svg(defs, tag, attributes);
  for (const [offset, color] of stops) svg(gradient, "stop", { offset, "stop-color": color });
}

function defineShading(defs, id) {
  const light = { cx: 0.36, cy: 0.3, r: 0.75 };
  defineGradient(defs, "radialGradient", { id: `${id}-1`, ...light },
    [[0, "#7b7f86"], [0.35, "#2b2d31"], [1, "#050506"]]);
  defineGradient(defs, "radialGradient", { id: `${id}-2`, ...light },
    [[0, "#ffffff"], [0.55, "#f1f0ec"], [1, "#bdbab2"]]);
  defineGradient(defs, "radialGradient", { id: `${id}-shadow` },
    [[0.7, "#2a180599"], [1, "#2a180500"]]);
}

function drawGrid(layer, grid) {
  const [bottom, right] = [grid.rows - 1, grid.cols - 1];
  const labelRow = grid.labels === "index" ? -0.78 : bottom + 0.78;
  grid.row_labels.forEach((text, row) => {
    segment(layer, [row, 0], [row, right], { class: "gomoku-rule" });
    if (grid.labels) label(layer, [row, -0.78], text, "gomoku-coordinate");
  });
  grid.col_labels.forEach((text, col) => {
    segment(layer, [0, col], [bottom, col], { class: "gomoku-rule" });
    if (grid.labels) label(layer, [labelRow, col], text, "gomoku-coordinate");
  });
  svg(layer, "rect", { width: right, height: bottom, class: "gomoku-edge" });
  for (const star of grid.stars) circle(layer, star, 0.1, { class: "gomoku-star" });
}

function drawStone(layer, [row, col, color], id, className) {
  circle(layer, [row, col], STONE_RADIUS, {
    fill: `url(#${id}-${color})`,
    class: `${className} gomoku-${COLOR_CLASSES[color]}`,
    "data-point": `${row},${col}`,
  });
}

function drawNumber(layer, [row, col, color, number], extraClass = "") {
  label(layer, [row, col], number, `gomoku-number gomoku-on-${COLOR_CLASSES[color]} ${extraClass}`);
}

function updateStones({ shadows, stones }, before, now, id) {
  // Most scenes add one stone, so those that are already right are left alone.
  let kept = 0;
  while (samePoint(before[kept], now[kept]) && before[kept][2] === now[kept][2]) kept += 1;
  for (const layer of [shadows, stones]) {
    while (layer.childElementCount > kept) layer.lastChild.remove();
  }
  for (const stone of now.slice(kept)) {
    circle(shadows, [stone[0] + 0.07, stone[1] + 0.05], 0.53, { fill: `url(#${id}-shadow)` });
    drawStone(stones, stone, id, "gomoku-stone");
  }
}

// ---- What is drawn over the position

function drawScores(layer, scene) {
  for (const [row, col, strength] of scene.scores) {
    circle(layer, [row, col], 0.1 + 0.32 * strength, {
      class: "gomoku-score",
      opacity: 0.3 + 0.55 * strength,
    });
  }
}

function drawBands(layer, scene, grid) {
  for (const [first, last, direction] of scene.bands) {
    segment(layer, first, last, { class: "gomoku-band", stroke: grid.directions[direction].color });
  }
}

function drawMarks(layer, scene, id) {
  for (const [row, col] of scene.forbidden) {
    const d = `M${col - 0.2} ${row - 0.2}l.4 .4m0 -.4l-.4 .4`;
    svg(layer, "path", { d, class: "gomoku-forbidden", "data-point": `${row},${col}` });
  }
  for (const point of scene.winning_line) circle(layer, point, 0.47, { class: "gomoku-winning" });
  for (const stone of scene.sequence) {
    drawStone(layer, stone, id, "gomoku-planned");
    drawNumber(layer, stone);
  }
  for (const point of scene.rings) {
    circle(layer, point, 0.46, { class: `gomoku-ring gomoku-${scene.tone}` });
  }
  for (const stone of scene.stones) {
    const isLast = samePoint(stone, scene.last);
    if (scene.numbers && stone[3]) drawNumber(layer, stone, isLast ? "gomoku-last" : "");
    else if (isLast) circle(layer, stone, 0.13, { class: "gomoku-last" });
  }
}

// ---- The x-ray: Python counts the stones on each live line, and this picks those under the pointer

function linesThrough([row, col], scene, grid) {
  const found = [];
  for (const [k, [firstRow, firstCol, direction]] of grid.line_starts.entries()) {
    const stones = scene.live_counts[k];
    if (stones === null) continue;
    const [color, count] = [stones < 0 ? 2 : Math.sign(stones), Math.abs(stones)];
    const [down, across] = grid.directions[direction].step;
    const at = (place) => [firstRow + place * down, firstCol + place * across];
    const place = down ? row - firstRow : col - firstCol;
    if (place >= 0 && place < grid.connect && samePoint(at(place), [row, col])) {
      found.push({ first: at(0), last: at(grid.connect - 1), place, direction, color, count });
    }
  }
  return found;
}

function drawXrayLine(layer, line, grid) {
  // Lines of one direction overlap, so each gets a lane of its own.
  const { step, color } = grid.directions[line.direction];
  const lane = (((line.place + 0.5) / grid.connect - 0.5) * 0.85) / Math.hypot(...step);
  const shifted = ([row, col]) => [row + lane * step[1], col - lane * step[0]];
  const ends = [shifted(line.first), shifted(line.last)];
  const width = 0.065 + (0.13 * line.count) / grid.connect; // the fuller, the thicker
  segment(layer, ...ends, { class: "gomoku-xray-casing", "stroke-width": width + 0.07 });
  segment(layer, ...ends, { class: "gomoku-xray-line", stroke: color, "stroke-width": width });
}

function listXrayLines(table, lines, grid) {
  grid.directions.forEach(({ name, color }, direction) => {
    const row = html(table, "div", { class: "gomoku-xray-row" });
    row.style.setProperty("--direction", color);
    html(row, "span", { class: "gomoku-xray-name" }, name);
    for (const line of lines.filter((each) => each.direction === direction)) {
      html(row, "span", { class: `gomoku-count gomoku-${COLOR_CLASSES[line.color]}` }, line.count);
    }
  });
}

// ---- One view of one board

class BoardView {
  constructor(model, el) {
    this.model = model;
    this.id = `gomoku-${Math.random().toString(36).slice(2)}`; // gradients are found page-wide
    this.pointer = null; // the point under the mouse, the finger or the keyboard's cursor
    this.usingKeys = false;
    this.usingMouse = true;
    this.warnedOf = null; // the forbidden point that a first tap has explained
    this.stonesDrawn = [];
    this.build(el);
    this.listen();
    this.drawAll();
  }

  get scene() {
    return this.model.get("scene");
  }

  get grid() {
    return this.model.get("grid");
  }

  build(el) {
    el.classList.add("gomoku-surface");
    const header = html(el, "div", { class: "gomoku-header" });
    this.turn = html(header, "span", { "aria-hidden": true });
    this.status = html(header, "span", { class: "gomoku-status" });
    this.detail = html(header, "span", { class: "gomoku-detail" });
    this.referee = html(header, "span", { class: "gomoku-referee" });
    this.frame = html(el, "div", { class: "gomoku-board", tabindex: 0, role: "application" });
    this.picture = svg(this.frame, "svg", { "aria-hidden": true });
    defineShading(svg(this.picture, "defs"), this.id);
    this.layers = {};
    for (const name of ["grid", "under", "xray", "shadows", "stones", "marks", "pointer"]) {
      this.layers[name] = svg(this.picture, "g", { class: `gomoku-layer-${name}` });
    }
    this.warning = html(this.frame, "div", { role: "alert" });
    const notes = html(el, "div", { class: "gomoku-notes" });
    this.message = html(notes, "div");
    this.xray = html(notes, "div", { class: "gomoku-xray" });
    this.caption = html(notes, "div", { class: "gomoku-caption" });
    this.announcer = html(notes, "div", { class: "gomoku-spoken gomoku-announcer", role: "status" });
    this.cursorVoice = html(notes, "div", { class: "gomoku-spoken gomoku-cursor-voice", role: "status" });
  }

  listen() {
    const on = (type, handler) => this.frame.addEventListener(type, handler);
    on("pointermove", (event) => this.pointAt(this.pointOf(event), false));
    on("pointerleave", (event) => {
      // A finger leaves at every lift, and what it pointed at should stay in view.
      if (event.pointerType !== "touch" && !this.usingKeys) this.pointAt(null, false);
    });
    on("pointerdown", (event) => { this.usingMouse = event.pointerType === "mouse"; });
    on("click", (event) => {
      this.pointAt(this.pointOf(event), false);
      // A finger cannot point without pressing, so its first tap on a cross only explains.
      const isNews = !this.usingMouse && this.scene.ghost && !samePoint(this.pointer, this.warnedOf);
      this.warnOf(isNews ? entryAt(this.scene.forbidden, this.pointer) : null);
      if (!this.warnedOf) this.sendClick();
    });
    on("keydown", (event) => this.onKey(event));
    on("focus", () => {
      if (this.frame.matches(":focus-visible")) this.pointAt(this.focusPoint(), true);
    });
    on("blur", () => this.pointAt(null, false));
  }

  isOnBoard([row, col]) {
    return row >= 0 && row < this.grid.rows && col >= 0 && col < this.grid.cols;
  }

  pointOf(event) {
    const toGrid = this.picture.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toGrid);
    const point = [Math.round(y), Math.round(x)];
    return this.isOnBoard(point) ? point : null;
  }

  focusPoint() {
    return this.pointer ?? this.scene.last ?? [this.grid.rows >> 1, this.grid.cols >> 1];
  }

  pointAt(point, usingKeys) {
    if (samePoint(point, this.pointer) && usingKeys === this.usingKeys) return;
    this.pointer = point;
    this.usingKeys = usingKeys;
    this.drawPointer();
    if (usingKeys) setText(this.cursorVoice, this.describe(point));
  }

  warnOf(forbidden) {
    this.warnedOf = forbidden;
    const side = forbidden?.[0] < this.grid.rows / 2 ? "below" : "above"; // clear of the point
    this.warning.className = `gomoku-warning gomoku-${side}`;
    setText(this.warning, forbidden ? `${forbidden[2]} ${this.grid.words.tap_again}` : "");
  }

  sendClick() {
    // A message, not a trait: messages queue up while the kernel is busy, and traits overwrite.
    if (!this.pointer) return;
    this.model.send({ kind: "click", point: this.pointer, stamp: this.scene.stamp });
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.scene.replay && !event.shiftKey && event.key in REPLAY_KEYS) {
      this.model.send({ kind: "step", step: REPLAY_KEYS[event.key] });
    } else if (event.key in ARROWS) {
      const [row, col] = this.focusPoint();
      const next = [row + ARROWS[event.key][0], col + ARROWS[event.key][1]];
      this.pointAt(this.isOnBoard(next) ? next : [row, col], true);
    } else if (["Enter", " "].includes(event.key) && !event.shiftKey) {
      this.pointAt(this.focusPoint(), true);
      this.sendClick();
    } else {
      return; // every other key, such as Shift+Enter, is the notebook's
    }
    event.preventDefault();
    event.stopPropagation();
  }

  nameOf([row, col]) {
    const { words, row_labels, col_labels } = this.grid;
    return fill(words.point, { row: row_labels[row], col: col_labels[col] });
  }

  captionAt(point) {
    const { scene, grid } = this;
    const forbidden = entryAt(scene.forbidden, point);
    const score = entryAt(scene.scores, point);
    if (forbidden) return forbidden[2];
    if (!score) return "";
    return fill(grid.words.score, { point: this.nameOf(point), attack: score[3], defence: score[4] });
  }

  describe(point) {
    const { scene, grid } = this;
    const color = entryAt(scene.stones, point)?.[2] ?? 0;
    const parts = [fill(grid.words.holds[color], { point: this.nameOf(point) })];
    if (scene.live_counts) parts.push(this.xray.firstChild.textContent);
    return [...parts, this.captionAt(point)].join(" ").trim();
  }

  clear(name) {
    this.layers[name].replaceChildren();
    return this.layers[name];
  }

  drawAll() {
    const { grid } = this;
    const left = grid.labels ? LABELLED_MARGIN : MARGIN;
    const top = grid.labels === "index" ? LABELLED_MARGIN : MARGIN;
    const [width, height] = [grid.cols, grid.rows].map((side) => side - 1 + left + MARGIN);
    this.picture.setAttribute("viewBox", `${-left} ${-top} ${width} ${height}`);
    this.frame.style.setProperty("--shape", width / height);
    this.frame.style.setProperty("--steps", width);
    this.frame.setAttribute("aria-label", this.scene.replay ? grid.words.replay : grid.words.board);
    this.pointer = null;
    drawGrid(this.clear("grid"), grid);
    this.drawScene();
  }

  drawScene() {
    const { scene, grid } = this;
    drawScores(this.clear("under"), scene);
    drawBands(this.layers.under, scene, grid);
    updateStones(this.layers, this.stonesDrawn, scene.stones, this.id);
    this.stonesDrawn = scene.stones;
    drawMarks(this.clear("marks"), scene, this.id);
    this.turn.className = `gomoku-turn gomoku-${COLOR_CLASSES[scene.status_color]}`;
    this.turn.classList.toggle("gomoku-thinking", scene.thinking);
    this.frame.classList.toggle("gomoku-playable", Boolean(scene.ghost));
    this.frame.classList.toggle("gomoku-xray-on", Boolean(scene.live_counts));
    this.message.className = `gomoku-message gomoku-${scene.tone}`;
    setText(this.status, scene.status);
    setText(this.detail, scene.detail);
    setText(this.message, scene.message);
    setText(this.announcer, scene.announcement);
    setText(this.referee, scene.referee);
    this.warnOf(null);
    this.drawPointer();
  }

  drawPointer() {
    const { scene, pointer } = this;
    const layer = this.clear("pointer");
    if (pointer && scene.ghost && !entryAt([...scene.stones, ...scene.forbidden], pointer)) {
      drawStone(layer, [...pointer, scene.ghost], this.id, "gomoku-ghost");
    }
    if (pointer && this.usingKeys) {
      const corner = { x: pointer[1] - 0.5, y: pointer[0] - 0.5 };
      svg(layer, "rect", { ...corner, width: 1, height: 1, rx: 0.18, class: "gomoku-cursor" });
    }
    setText(this.caption, this.captionAt(pointer) || scene.legend);
    this.drawXray();
  }

  drawXray() {
    const { scene, grid } = this;
    const layer = this.clear("xray");
    this.xray.replaceChildren();
    if (!scene.live_counts) return;
    const point = this.focusPoint();
    const lines = linesThrough(point, scene, grid);
    const title = fill(grid.words.xray, { point: this.nameOf(point), count: lines.length });
    html(this.xray, "div", { class: "gomoku-xray-title" }, title);
    listXrayLines(this.xray, lines, grid);
    html(this.xray, "div", { class: "gomoku-xray-key" }, grid.words.xray_key);
    if (!this.pointer && scene.rings.length) return; // leave the board to the hint
    lines.sort((a, b) => a.count - b.count);
    for (const line of lines) drawXrayLine(layer, line, grid);
    circle(this.layers.pointer, point, 0.53, { class: "gomoku-lens" });
  }
}

function download(name, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function claimKey(layout, event) {
  // The notebook has shortcuts on Enter, the arrows and many letters. While the board or a
  // control has the focus, it gets only Escape and combinations such as Shift+Enter.
  if (!layout?.contains(event.target)) return;
  const isCombination = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  const isOurs = event.key in ARROWS || !(isCombination || event.key === "Escape");
  event.target.toggleAttribute("data-lm-suppress-shortcuts", isOurs);
}

export default {
  initialize({ model }) {
    // Once per board, however many views of it are on the page.
    model.on("msg:custom", (message, buffers) => {
      if (message.kind === "download") download(message.name, buffers[0]);
    });
  },

  render({ model, el }) {
    const view = new BoardView(model, el);
    const drawAll = () => view.drawAll();
    const drawScene = () => view.drawScene();
    const onAnyKey = (event) => claimKey(el.parentElement, event);
    window.addEventListener("keydown", onAnyKey, true);
    model.on("change:grid", drawAll);
    model.on("change:scene", drawScene);
    return () => {
      window.removeEventListener("keydown", onAnyKey, true);
      model.off("change:grid", drawAll);
      model.off("change:scene", drawScene);
    };
  },
};

// The source of the running function, under the line of each caller that is waiting for it.

import { fill, html } from "../surface/dom.js";

const TOKENS = /(#.*)|("[^"]*"|'[^']*')|\b(and|as|break|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)\b|\b(\d+(?:\.\d+)?|True|False|None)\b/;
const TOKEN_KINDS = [null, "comment", "string", "keyword", "constant"];
const MOST_CALLERS = 2;

function writeLine(parent, number, text) {
  const row = html(parent, "div", { class: "gl-code-line", "data-line": number });
  html(row, "span", { class: "gl-line-number" }, number);
  const indent = text.length - text.trimStart().length;
  // A line that wraps goes on to the right of its own start.
  const code = html(row, "span", { class: "gl-source", style: `padding-left: ${indent + 2}ch` });
  text.trimStart().split(TOKENS).forEach((part, n) => {
    if (n % 5 && part) html(code, "span", { class: `gl-${TOKEN_KINDS[n % 5]}` }, part);
    // A long line may break after a bracket, so that it need not break inside a name.
    else if (part) part.replace(/\S{16,}?\((?=\w{4})/g, "$&\n").split("\n").forEach((piece, at) => code.append(...(at ? [document.createElement("wbr")] : []), piece));
  });
  return row;
}

/** How much larger or smaller than usual the code can be. */
export function scaleFor(functions) {
  const lines = functions.map((each) => each.lines.filter((line) => line !== null));
  const widest = Math.max(...lines.flat().map((line) => line.length));
  return Math.max(0.92, Math.min(1.25, 46 / widest, 12 / Math.max(...lines.map((each) => each.length))));
}

export class CodePane {
  /** Calls `onPick(line)` when a line is clicked. */
  constructor(parent, words, onPick) {
    this.words = words;
    this.callers = html(parent, "div", { class: "gl-callers" });
    this.element = html(parent, "div", { class: "gl-code", title: words.jump });
    this.element.addEventListener("click", ({ target }) => {
      const line = target.closest("[data-line]")?.dataset.line;
      if (line) onPick(Number(line));
    });
  }

  show(timeline, isProblem) {
    const frames = timeline.frames();
    const shown = timeline.functionOf(frames[0]);
    if (shown !== this.shown) {
      this.shown = shown;
      this.element.replaceChildren();
      if (shown.is_stand_in) html(this.element, "small", {}, fill(this.words.stand_in, shown));
      this.rows = shown.lines.map((text, n) => text === null ? null : writeLine(this.element, n + 1, text));
    }
    this.callers.replaceChildren();
    const callees = frames.slice(0, -1).map((frame) => timeline.objects[frame]).filter((callee) => timeline.objects[callee.caller].function !== callee.function);
    for (const { caller, from } of callees.slice(0, MOST_CALLERS).reverse()) {
      const { name, lines } = timeline.functionOf(caller);
      html(this.callers, "div", {}, `${name} › ${lines[from - 1]?.trim() ?? ""}`);
    }
    const current = this.rows[timeline.step.line - 1];
    for (const row of this.rows) row?.setAttribute("aria-current", row === current);
    this.element.classList.toggle("gl-problem", isProblem);
  }

  /** Scrolls the code alone, and never the page. */
  reveal() {
    const { element } = this;
    const row = element.querySelector('[aria-current="true"]');
    if (!row) return;
    const spare = Math.min(row.offsetHeight, (element.clientHeight - row.offsetHeight) / 2);
    const lowest = row.offsetTop + row.offsetHeight + spare - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), row.offsetTop - spare);
  }
}

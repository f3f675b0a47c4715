// watch(): the controls, the code, the variables and the pictures. Nothing here asks the kernel.

import { button, html, onKeys, say } from "../surface/dom.js";
import { Stepper } from "../surface/stepper.js";
import { CodePane, scaleFor } from "./code.js";
import { drawPictures } from "./pictures.js";
import { survey } from "./survey.js";
import { lookupText } from "./text.js";
import { Timeline, unpack } from "./timeline.js";
import { changedVariables, drawCaption, drawVariables } from "./variables.js";

async function render({ model, el }) {
  const words = model.get("words");
  const recording = await unpack(model.get("recording"));
  el.classList.add("gl-frame");
  const root = html(el, "div", { class: "gl gl-watch mathjax_ignore", tabindex: 0, role: "group", "aria-label": words.label });
  if (!recording.steps.length) {
    root.style.height = "auto";
    html(root, "div", { class: "gl-caption gl-problem gl-note" }, recording.note);
    return undefined;
  }
  const timeline = new Timeline(recording);
  const found = survey(timeline);
  const stepper = new Stepper(root, words, show);
  const caption = html(root, "div", { role: "status" });
  const body = html(root, "div", { class: "gl-body" });
  const left = html(body, "div", { class: "gl-program", style: `--scale: ${scaleFor(timeline.functions)}` });
  const code = new CodePane(left, words, goToLine);
  const variablesPane = html(found.hasPictures ? left : body, "div", { class: "gl-variables" });
  const pictures = found.hasPictures && html(body, "div", { class: "gl-pictures" });
  const byTurn = (way) => () => stepper.go(timeline.turn(way));
  if (timeline.steps.some(({ kind }) => kind === "turn")) {
    stepper.back.before(button(root, "«", byTurn(-1), words.last_turn));
    stepper.next.after(button(root, `${words.next_turn} »`, byTurn(1), words.next_turn));
  }

  function goToLine(wanted) {
    const isThere = ({ frame, line }) => line === wanted && timeline.functionOf(frame) === code.shown;
    const first = timeline.steps.findIndex(isThere);
    if (first >= 0) stepper.go(timeline.find(isThere, 1) ?? first);
  }

  /** The step where a fault shows is often not the step that caused it. */
  function drawNote(note, isLast) {
    if (timeline.at === 0) return;
    const { kind, lookups, detail } = timeline.step;
    note.append(kind === "error" ? "\n" : " "); // Python's message has no full stop
    const missing = kind === "error" && lookups.find((lookup) => !timeline.follow(lookup));
    if (missing && /^(Index|Key)Error/.test(detail)) say(note, words.missing, { name: lookupText(missing) });
    const isWrongValue = "note_at" in recording && !isLast && !recording.is_cause;
    if (isWrongValue) say(note, words.appears);
    if (isWrongValue || kind === "error") say(note, words.cause);
    const restart = button(note, words.restart, () => {
      stepper.go(0);
      stepper.next.focus({ preventScroll: true });
    });
    restart.classList.toggle("gl-main", isLast);
  }

  function show(at) {
    timeline.seek(at);
    const { kind } = timeline.step;
    const variables = changedVariables(timeline);
    const note = at === (recording.note_at ?? timeline.steps.length - 1) ? recording.note : "";
    const isLast = at === timeline.steps.length - 1;
    // A case that opens at its end has no step to blame.
    const isProblem = kind === "error" || (note && !(isLast && "note_at" in recording));
    stepper.position.textContent = `${at + 1} / ${timeline.steps.length}`;
    caption.className = `gl-caption${isProblem ? " gl-problem" : ""}`;
    caption.replaceChildren();
    if (!note || "note_at" in recording) drawCaption(caption, timeline, variables, words);
    if (note) drawNote(html(caption, "div", { class: "gl-note" }, note), isLast);
    code.show(timeline, kind === "error");
    drawVariables(variablesPane, timeline, variables, words);
    if (pictures) drawPictures(pictures, timeline, found, words);
    code.reveal();
  }

  stepper.start(timeline.steps.length, recording.start);
  const resizing = new ResizeObserver(() => code.reveal());
  resizing.observe(code.element);
  const stopKeys = onKeys(root, { ...stepper.keys, ArrowUp: byTurn(-1), ArrowDown: byTurn(1) });
  return () => {
    stopKeys();
    stepper.pause();
    resizing.disconnect();
  };
}

export default { render };

// Caps what one run of a cell shows, and so what is saved. Its errors and its result still show.

import { isRedraw } from "./long_runs.js";
import { noticeSlot } from "./page.js";
import { wordsFor } from "./words.js";

const LIMITS = { lines: 1000, characters: 100_000, outputs: 200, pictureBytes: 5_000_000 };
const TAIL = { lines: 10, characters: 2000 };

class OutputLimit {
  constructor(outputs, note, onReached) {
    Object.assign(this, { outputs, note, onReached });
    this.reset();
  }

  reset() {
    Object.assign(this, { left: { ...LIMITS }, isReached: false, tail: "", stream: null });
  }

  renew() {
    this.showTail();
    this.reset();
  }

  /** Whether to show this message from the kernel. Its text may be cut short. */
  allows(message) {
    const { header: { msg_type: type }, content } = message;
    if (type === "stream") return this.allowsText(content, isRedraw(message));
    if (type === "display_data") return this.allowsDisplay(content);
    if (type === "clear_output") this.reset();
    if (type === "execute_result") this.shorten(content.data);
    if (["execute_result", "error"].includes(type) || content.execution_state === "idle") this.showTail();
    return true;
  }

  allowsText(content, overwritesALine) {
    const { left } = this;
    if (!this.isReached) {
      if (content.name !== this.stream) left.outputs--;
      this.stream = content.name;
      if (overwritesALine && left.outputs >= 0) return true;
      const lines = content.text.slice(0, left.outputs < 0 ? 0 : left.characters).split("\n", left.lines + 1);
      const head = lines.join("\n");
      left.lines -= lines.length - 1;
      left.characters -= head.length;
      if (head.length === content.text.length) return true;
      this.reach(head);
      content.text = content.text.slice(head.length);
    }
    this.tail = (this.tail + content.text.slice(-TAIL.characters)).slice(-TAIL.characters);
    return false;
  }

  allowsDisplay({ data }) {
    const { left } = this;
    if (!this.isReached && (left.outputs-- <= 0 || left.pictureBytes <= 0)) this.reach("");
    if (this.isReached) return false;
    this.shorten(data);
    this.stream = null;
    left.pictureBytes -= JSON.stringify(data).length;
    return true;
  }

  shorten(data) {
    const text = data["text/plain"];
    if (text?.length > LIMITS.characters) data["text/plain"] = `${text.slice(0, LIMITS.characters)}\n${this.note}`;
  }

  reach(head) {
    this.isReached = true;
    this.print(`${head}\n${this.note}\n`);
    this.onReached();
  }

  showTail() {
    if (this.tail) this.print(this.tail.split("\n").slice(-TAIL.lines - 1).join("\n"));
    this.tail = "";
  }

  print(text) {
    this.outputs.add({ output_type: "stream", name: this.stream ?? "stdout", text });
  }
}

export function limitOutput(kernel, panel, isOurs, reminder) {
  const say = noticeSlot();
  const limits = new Map(); // by the id of the request
  kernel.anyMessage.connect((_, { msg: { header, metadata, parent_header: request }, direction }) => {
    // A game played through input() may print a lot, but no faster than someone answers it.
    if (header.msg_type === "input_request") limits.get(request.msg_id)?.renew();
    if (header.msg_type === "execute_reply") limits.delete(request.msg_id);
    if (direction !== "send" || header.msg_type !== "execute_request" || !isOurs()) return;
    const cell = [...panel.model.cells].find(({ id }) => id === metadata.cellId);
    if (!cell?.outputs) return;
    say();
    const words = wordsFor(panel);
    const limit = new OutputLimit(cell.outputs, words.leftOut, () => {
      say(words.tooMuch, { [words.close]: null });
      reminder.remindLater(1000);
    });
    limits.set(header.msg_id, limit);
    // The request can take a hook only once this signal is over.
    queueMicrotask(() => kernel.registerMessageHook(header.msg_id, (message) => limit.allows(message)));
  });
  kernel.disposed.connect(() => say());
}

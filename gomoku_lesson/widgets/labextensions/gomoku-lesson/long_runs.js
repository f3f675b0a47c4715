// Offers to stop Python when a cell or a button's callback has run for long with no progress.

import { noticeSlot } from "./page.js";
import { wordsFor } from "./words.js";

const PATIENCE_MS = 10_000;
const STOPPING_MS = 5000;
const RUNS_CODE = ["execute_request", "comm_msg"];

export const KERNEL_GONE = ["starting", "restarting", "autorestarting", "dead"];

/** Does this message redraw an earlier output, as a progress bar does? */
export function isRedraw({ header, content }) {
  if (header.msg_type === "stream") return content.text.includes("\r") && !content.text.includes("\n");
  return header.msg_type === "update_display_data";
}

export class StopReminder {
  running = new Set(); // the ids of the requests that Python is working on
  say = noticeSlot();

  constructor(kernel, panel, isOurs) {
    Object.assign(this, { kernel, panel, isOurs });
    kernel.iopubMessage.connect((_, message) => {
      const { content, parent_header: request } = message;
      if (content.execution_state && RUNS_CODE.includes(request.msg_type)) {
        this.running[content.execution_state === "busy" ? "add" : "delete"](request.msg_id);
        this.remindLater();
      } else if (isRedraw(message)) this.remindLater();
    });
    kernel.pendingInput.connect(() => this.remindLater());
    const forget = () => (this.running.clear(), this.remindLater());
    kernel.statusChanged.connect((_, status) => KERNEL_GONE.includes(status) && forget());
    kernel.disposed.connect(forget);

    const interrupt = kernel.interrupt.bind(kernel);
    kernel.interrupt = () => {
      const asked = interrupt(); // first, because it signals pendingInput, which resets the timer
      this.schedule(() => this.offerRestart(), STOPPING_MS);
      return asked;
    };
  }

  schedule(action, delay) {
    clearTimeout(this.timer);
    this.say();
    if (this.running.size && !this.kernel.hasPendingInput && this.isOurs()) this.timer = setTimeout(action, delay);
  }

  remindLater(delay = PATIENCE_MS) {
    const words = wordsFor(this.panel);
    this.schedule(() => this.say(words.running, { [words.stop]: () => this.kernel.interrupt(), [words.wait]: null }), delay);
  }

  offerRestart() {
    const words = wordsFor(this.panel);
    this.say(words.stuck, { [words.restart]: () => this.panel.sessionContext.restartKernel(), [words.close]: null });
  }
}

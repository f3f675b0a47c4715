// A notebook's Python in the browser: its start, and the stop button. See kernel.py and patches.js.

import { CONFIG, add, noticeSlot, notify } from "../gomoku-lesson/page.js";
import { wordsFor } from "../gomoku-lesson/words.js";
import { onProgress } from "./workers.js";

const WORDS = CONFIG.gomokuWords;
const SLOW_START_MS = 90_000;

const newPermit = () => URL.createObjectURL(new Blob([" "]));

export function setUpKernel(kernel, panel) {
  // A cell or a callback may run for as long as the permit that it was sent with is valid.
  let permit = newPermit();
  const send = kernel.sendShellMessage.bind(kernel);
  kernel.sendShellMessage = (message, ...options) => {
    message.metadata = { ...message.metadata, permit, notebook: panel.context.localPath };
    return send(message, ...options);
  };
  const interrupt = kernel.interrupt.bind(kernel);
  kernel.interrupt = () => {
    URL.revokeObjectURL(permit);
    permit = newPermit();
    return interrupt();
  };

  // JupyterLite never answers this, so yesterday's widgets would wait for ever to hear
  // that they are asleep. No widget is unknown here: this Python began with this page.
  kernel.requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });

  const greeting = kernel.createComm("gomoku_lesson.site");
  greeting.onClose = ({ content: { data } }) => data.keeps || notify(WORDS.notKept, { [wordsFor(panel).close]: null });
  greeting.open({}).done.catch(() => {}); // the lesson was closed first
}

/** Say what the newest Python is loading, with a bar. */
export function showProgress() {
  const say = noticeSlot();
  const slow = noticeSlot();
  let timer;
  onProgress(({ step, done }) => {
    clearTimeout(timer);
    slow();
    if (step === "ready") return say();
    if (step === "failed") return say(WORDS.notLoaded, { [WORDS.reload]: () => location.reload() });
    const bar = add(say(`${WORDS[step]} ${WORDS.readOn}`), "progress", { ariaLabel: WORDS[step] });
    if (done !== undefined) bar.value = done;
    timer = setTimeout(slow, SLOW_START_MS, WORDS.slowStart);
  });
}

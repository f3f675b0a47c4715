// A notebook's Python in the browser: its start, and the stop button. See kernel.py and worker.js.

import { CONFIG, noticeSlot, notify } from "../gomoku-lesson/page.js";
import { wordsFor } from "../gomoku-lesson/words.js";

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

  const say = noticeSlot();
  const close = { [wordsFor(panel).close]: null };
  say(WORDS.starting);
  const timer = setTimeout(say, SLOW_START_MS, WORDS.slowStart, close);
  const endWait = () => (clearTimeout(timer), say());
  kernel.disposed.connect(endWait);
  const greeting = kernel.createComm("gomoku_lesson.site");
  greeting.onClose = ({ content: { data } }) => {
    endWait();
    if (!data?.ready) notify(WORDS.notLoaded, { [WORDS.reload]: () => location.reload() });
    else if (!data.keeps) notify(WORDS.notKept, close);
  };
  greeting.open({}).done.catch(() => {}); // the lesson was closed first
}

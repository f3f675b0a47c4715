// Looks after a notebook's Python: its start, and the stop button. See kernel.py and worker.js.

import { WORDS, notify } from "./page.js";

const SLOW_START_MS = 90_000;
const PATIENCE_MS = 10_000;
const STOPPING_MS = 5000;

const newPermit = () => URL.createObjectURL(new Blob([" "]));

export function lookAfter(kernel, panel) {
  let notice, timer;
  function say(...what) {
    clearTimeout(timer);
    notice?.remove();
    notice = what.length ? notify(...what) : null;
  }

  // A cell may run for as long as the permit that it was sent with is valid.
  let permit = newPermit();
  const execute = kernel.requestExecute.bind(kernel);
  kernel.requestExecute = (content, dispose, about) =>
    execute(content, dispose, { ...about, permit, notebook: panel.context.localPath });
  const interrupt = kernel.interrupt.bind(kernel);
  kernel.interrupt = () => {
    URL.revokeObjectURL(permit);
    permit = newPermit();
    const asked = interrupt(); // first, because it signals pendingInput, which resets the timer
    if (kernel.status === "busy") {
      say();
      const restart = () => panel.sessionContext.restartKernel();
      timer = setTimeout(say, STOPPING_MS, WORDS.stuck, { [WORDS.restart]: restart, [WORDS.close]() {} });
    }
    return asked;
  };

  // JupyterLite never answers this, so yesterday's widgets would wait for ever to hear
  // that they are asleep. No widget is unknown here: this Python began with this page.
  kernel.requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });

  function remindToStop() {
    say();
    if (kernel.status !== "busy" || kernel.hasPendingInput) return;
    const buttons = { [WORDS.stop]: () => kernel.interrupt(), [WORDS.wait]() {} };
    timer = setTimeout(say, PATIENCE_MS, WORDS.running, buttons);
  }

  say(WORDS.starting, {});
  timer = setTimeout(say, SLOW_START_MS, WORDS.slowStart);
  kernel.disposed.connect(() => say());
  const greeting = kernel.createComm("gomoku_lesson.site");
  greeting.onClose = ({ content: { data } }) => {
    say();
    if (!data?.ready) notify(WORDS.notLoaded, { [WORDS.reload]: () => location.reload() });
    else if (!data.keeps) notify(WORDS.notKept);
    kernel.statusChanged.connect(remindToStop);
    kernel.pendingInput.connect(remindToStop);
  };
  greeting.open({}).done.catch(() => {}); // the lesson was closed first
}

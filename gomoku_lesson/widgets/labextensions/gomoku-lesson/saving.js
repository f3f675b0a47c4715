// Keeps the notebook's file in step with its widgets. A reload shows the outputs of the last
// save, and the next day shows the pictures in them.

const PICTURES = "gomoku_lesson.pictures"; // picture_box.py answers this
const SETTLE_MS = 150; // one save for a burst of new widgets
const IDLE_MS = 10_000; // drawing costs the kernel, so it waits for a pause in the play
const PATIENCE_MS = 2000; // a busy kernel must not hold up a save

/** Save every open file that has changed. */
export function saveAll(app) {
  const contexts = new Set([...(app.shell.widgets("main") ?? [])].map((tab) => tab.context));
  return Promise.all([...contexts].map((context) => context?.isReady && context.model.dirty && context.save()));
}

export class NotebookSaver {
  constructor(app, panel, outputs, sync, isOurs) {
    Object.assign(this, { app, panel, outputs, sync });
    const { context } = panel;
    // No signal comes early enough to change what is saved.
    const save = context.save.bind(context);
    context.save = async () => {
      await Promise.race([this.renewPictures(), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
      return save();
    };
    // Someone who turns from the cells to a menu or another window may be about to stop Python.
    const onLeave = ({ target }) => {
      if (target === window && isOurs()) this.saveSoon(); // or to go on in another tab
      if (target === window || !panel.content.node.contains(target)) this.renewAndSave();
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      window.addEventListener(type, onLeave, { capture: true, signal: listening.signal });
    }
    window.addEventListener("blur", onLeave, { signal: listening.signal });
    panel.disposed.connect(() => listening.abort());
  }

  /** Unless `always`, this is an autosave, which the user may have switched off. */
  saveSoon({ always = false } = {}) {
    const { context } = this.panel;
    const isAllowed = always || this.app.commands.isToggled("docmanager:toggle-autosave");
    // Asked now, because a save that is under way will mark even this change as saved.
    if (!isAllowed || !context.model.dirty || !context.contentsModel?.writable) return;
    this.saveTimer ??= setTimeout(async () => {
      await this.sync.queue.catch(() => {});
      this.saveTimer = null;
      if (!this.panel.isDisposed) this.sync.save().catch(console.warn);
    }, SETTLE_MS);
  }

  renewLater() {
    clearTimeout(this.renewTimer);
    // A hidden page may be only mirroring another tab, which does the saving.
    this.renewTimer = setTimeout(() => document.hidden || this.renewAndSave(), IDLE_MS);
  }

  async renewAndSave() {
    if (await this.renewPictures()) this.saveSoon();
  }

  /** Resolves to whether any picture changed. */
  async renewPictures() {
    const stale = [...this.outputs].filter((output) => output.isAwake && output.looksDifferent);
    const kernel = this.panel.sessionContext.session?.kernel;
    if (stale.length && kernel) {
      for (const output of stale) output.looksDifferent = false;
      this.renewal = new Promise((done) => {
        const comm = kernel.createComm(PICTURES);
        comm.onClose = ({ content: { data: pictures } }) => {
          const drawn = stale.filter((output) => output.id in pictures && !output.renderer.isDisposed);
          done(drawn.filter((output) => output.renewPicture(pictures[output.id])).length > 0);
        };
        comm.open({ boxes: stale.map((output) => output.id) }).done.catch(() => done(false));
      }).finally(() => { this.renewal = null; });
    }
    return this.renewal; // a save also waits for pictures that were asked for just before it
  }
}

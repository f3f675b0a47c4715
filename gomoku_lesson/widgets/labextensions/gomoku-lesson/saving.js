// Keeps the notebook's file in step with its widgets. A reload shows the outputs of the last
// save, and the next day shows the pictures in them.

const PICTURES = "gomoku_lesson.pictures"; // picture_box.py answers this
const SETTLE_MS = 150; // one save for a burst of new widgets
const IDLE_MS = 10_000; // drawing costs the kernel, so it waits for a pause in the play
const PATIENCE_MS = 2000; // a busy kernel must not hold up a save

export class NotebookSaver {
  lastSave = Promise.resolve();

  constructor(app, panel, outputs) {
    Object.assign(this, { app, panel, outputs });
    const { context } = panel;
    // No signal comes early enough to change what is saved.
    this.saveNow = context.save.bind(context);
    context.save = async (...options) => {
      await Promise.race([this.renewPictures(), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
      return this.saveInTurn(...options);
    };
    // Someone who turns from the cells to a menu or another window may be about to stop Python.
    const onLeave = ({ target }) => {
      if (target === window || !panel.content.node.contains(target)) this.renewAndSave();
    };
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      window.addEventListener(type, onLeave, { capture: true, signal: listening.signal });
    }
    window.addEventListener("blur", onLeave, { signal: listening.signal });
    panel.disposed.connect(() => listening.abort());
  }

  saveInTurn(...options) {
    // A save that overlaps another takes it for someone else's, and asks about overwriting.
    const save = () => this.saveNow(...options);
    this.lastSave = this.lastSave.then(save, save);
    return this.lastSave;
  }

  saveSoon() {
    // Asked now, because a save that is under way will mark even this change as saved.
    if (!this.panel.context.model.dirty) return;
    this.saveTimer ??= setTimeout(async () => {
      await this.lastSave.catch(() => {});
      this.saveTimer = null;
      this.autosave();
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

  autosave() {
    const { context } = this.panel;
    const isAllowed = this.app.commands.isToggled("docmanager:toggle-autosave");
    if (this.panel.isDisposed || !isAllowed || !context.contentsModel?.writable) return;
    this.saveInTurn().catch(console.warn);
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

// Keeps an open file in step with other tabs, so that neither overwrites the other's work.
// A notebook is merged cell by cell. Where that cannot be done, this tab's version becomes a copy.

import { mergeCells } from "./merging.js";
import { notify } from "./page.js";
import { fill, wordsFor } from "./words.js";

const CONFLICT = "ModalCancelError"; // the error that JupyterLab does not report
const FORMATS = { notebook: "json", file: "text" };

export class FileSync {
  queue = Promise.resolve();

  constructor(app, panel, isOurs) {
    const { context } = panel;
    Object.assign(this, { panel, context, contents: app.serviceManager.contents });
    this.type = context.model.cells ? "notebook" : "file";
    const tabs = new BroadcastChannel("gomoku-lesson saved");

    context.ready.then(() => (this.base = this.cells));
    const revert = context.revert.bind(context);
    context.revert = () => revert().then(() => (this.base = this.cells));
    let saving;
    context.saveState.connect((_, state) => {
      if (state === "started") saving = this.cells;
      if (state !== "completed") return;
      this.base = saving;
      tabs.postMessage(context.path);
    });

    // JupyterLab's own answer to a conflict is a dialog in which Enter means Overwrite.
    const ask = context._raiseConflict.bind(context);
    context._raiseConflict = async (...details) => {
      // A file that cannot be read cannot be merged, so then the user is asked after all.
      if (!isOurs() || !(await this.readChanges().then(() => true, console.warn))) return ask(...details);
      throw Object.assign(new Error("The file has changed"), { name: CONFLICT, isMerged: true });
    };
    this.write = context.save.bind(context);
    context.save = () => this.save();

    const refresh = () => isOurs() && context.isReady && this.enqueue(() => this.refresh()).catch(console.warn);
    tabs.onmessage = ({ data: path }) => path === context.path && refresh();
    // Another browser, or Python, sends no message.
    window.addEventListener("focus", refresh);
    panel.node.addEventListener("focusin", ({ relatedTarget }) => panel.node.contains(relatedTarget) || refresh());
    context.disposed.connect(() => (tabs.close(), window.removeEventListener("focus", refresh)));
  }

  /** A notebook's cells, if they have ids. */
  get cells() {
    const cells = this.type === "notebook" ? this.context.model.toJSON().cells : undefined;
    return cells?.every((cell) => cell.id) ? cells : undefined;
  }

  /** One task at a time on this file, among all of this browser's tabs. */
  enqueue(task) {
    const locked = () => navigator.locks?.request(`gomoku-lesson ${this.context.path}`, task) ?? task();
    this.queue = this.queue.then(locked, locked);
    return this.queue;
  }

  save() {
    return this.enqueue(async () => {
      this.context.lastModifiedCheckMargin = 0; // the site tells a change by its time alone
      for (;;) {
        try {
          return await this.write();
        } catch (error) {
          if (!error.isMerged) throw error;
        }
      }
    });
  }

  /** Show what has been saved elsewhere. */
  async refresh() {
    const { context } = this;
    if (context.isDisposed) return;
    const known = context.contentsModel;
    const now = await this.contents.get(context.path, { content: false, hash: true });
    if (now.hash ? now.hash !== known.hash : now.last_modified !== known.last_modified) await this.readChanges();
  }

  async readChanges() {
    const { context, type } = this;
    const file = await this.contents.get(context.path, { type, format: FORMATS[type], content: true, hash: true });
    const [mine, theirs, wasDirty] = [this.cells, file.content.cells, context.model.dirty];
    if (this.base && mine && theirs?.every((cell) => cell.id)) {
      const words = wordsFor(this.panel);
      const merged = mergeCells([this.base, mine, theirs], words.otherVersion);
      this.showCells(merged, new Set(mine));
      if (merged.some((cell) => !cell.id)) notify(words.twoVersions, { [words.close]: null });
      this.base = theirs;
      context._updateContentsModel(file);
      context.model.dirty = wasDirty;
    } else {
      if (wasDirty) await this.saveCopy();
      await context.revert();
    }
  }

  /** The cells that are `unchanged` are left alone, with their widgets and the cursor. */
  showCells(cells, unchanged) {
    const notebook = this.panel.content;
    const { sharedModel } = notebook.model;
    const indexOf = (id) => sharedModel.cells.findIndex((cell) => cell.id === id);
    const [activeId, hadFocus] = [notebook.activeCell?.model.id, notebook.node.contains(document.activeElement)];
    const staying = new Set(cells.filter((cell) => unchanged.has(cell)).map((cell) => cell.id));
    for (const { id } of [...sharedModel.cells]) {
      if (!staying.has(id)) sharedModel.deleteCell(indexOf(id));
    }
    cells.forEach((cell, index) => {
      if (!unchanged.has(cell)) sharedModel.insertCell(index, cell);
      else if (indexOf(cell.id) !== index) notebook.moveCell(indexOf(cell.id), index);
    });
    if (indexOf(activeId) >= 0) notebook.activeCellIndex = indexOf(activeId);
    if (hadFocus && !notebook.node.contains(document.activeElement)) notebook.activate();
  }

  async saveCopy() {
    const { type, context: { path, model } } = this;
    const copy = await this.contents.copy(path, path.split("/").slice(0, -1).join("/"));
    const content = type === "notebook" ? model.toJSON() : model.toString();
    await this.contents.save(copy.path, { type, format: FORMATS[type], content });
    const words = wordsFor(this.panel);
    notify(fill(words.copied, { file: path, copy: copy.name }), { [words.close]: null });
  }
}

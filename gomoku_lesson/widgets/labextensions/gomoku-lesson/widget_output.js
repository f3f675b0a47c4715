// One widget in a cell's output: awake while its kernel lasts, and asleep after that.

import { add } from "./page.js";
import { wordsFor } from "./words.js";

export const WIDGET = "application/vnd.jupyter.widget-view+json";

export class WidgetOutput {
  isAwake = false;
  looksDifferent = false; // than when its picture was made

  constructor(app, panel, renderer, onShown, onChange) {
    Object.assign(this, { app, panel, renderer });
    const observer = new MutationObserver(() => {
      if (!this.isAwake) return;
      this.looksDifferent = true;
      onChange();
    });
    const showWidget = renderer.renderModel.bind(renderer);
    renderer.renderModel = async (model) => {
      if (renderer.widgets.length && model.data[WIDGET].model_id === this.id) return; // a new picture
      [this.model, this.id] = [model, model.data[WIDGET].model_id];
      await this.render(showWidget);
      if (renderer.isDisposed) return;
      if (this.isAwake && this.box) observer.observe(renderer.node, { subtree: true, childList: true, attributes: true });
      onShown(this);
    };
  }

  /** What a PictureBox says about itself. Other widgets have nothing here. */
  get box() {
    return this.model.metadata.gomoku_lesson;
  }

  async render(showWidget) {
    const { renderer, model } = this;
    if (model.trusted) {
      const isWaiting = this.panel.sessionContext.session?.kernel?.connectionStatus !== "connected";
      const shown = showWidget(model);
      if (isWaiting) this.showPicture();
      await shown;
    }
    this.isAwake = renderer.widgets.length > 0;
    if (this.isAwake || renderer.isDisposed) return;
    this.showPicture();
    // ipywidgets adds this class with its error. Without it, it is still asking the kernel.
    if (!model.trusted || renderer.hasClass("jupyter-widgets")) this.sleep();
  }

  showPicture() {
    const { rendermime } = this.panel.content;
    const data = { ...this.model.data };
    delete data[WIDGET];
    delete data["text/plain"];
    this.renderer.node.replaceChildren();
    const type = rendermime.preferredMimeType(data, this.model.trusted ? "any" : "ensure");
    if (!type) return;
    const picture = rendermime.createRenderer(type);
    picture.renderModel(this.model);
    this.renderer.node.append(picture.node);
  }

  renewPicture({ data, metadata }) {
    const isSame = Object.keys(data).every((type) => type === WIDGET || data[type] === this.model.data[type]);
    if (!isSame) this.model.setData({ data, metadata });
    return !isSame;
  }

  sleep() {
    this.isAwake = false;
    for (const view of this.renderer.widgets) view.node.inert = true;
    const words = wordsFor(this.panel, this.box?.language);
    const note = add(this.renderer.node, "div", { className: "gomoku-asleep", role: "status" });
    add(note, "span", { textContent: `${words.asleep} ${this.setupCell ? words.byButton : words.byHand}` });
    if (this.setupCell) add(note, "button", { textContent: words.wake, onclick: () => this.wake() });
    this.renderer.node.prepend(note);
  }

  /** A lesson's cells need nothing but the one with this tag. */
  get setupCell() {
    return this.panel.content.widgets.find((cell) => cell.model.getMetadata("tags")?.includes("setup"));
  }

  wake() {
    const notebook = this.panel.content;
    const own = notebook.widgets.find((cell) => cell.node.contains(this.renderer.node));
    notebook.deselectAll();
    for (const cell of [this.setupCell, own]) {
      notebook.activeCellIndex = notebook.widgets.indexOf(cell);
      this.app.commands.execute("notebook:run-cell");
    }
  }
}

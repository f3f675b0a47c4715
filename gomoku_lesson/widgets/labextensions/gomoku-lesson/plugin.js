// A widget lives in the kernel, so Python can do nothing for it once the kernel is gone.
// This plugin does that part in the page. Its other half is widgets/picture_box.py.

import { NotebookSaver } from "./saving.js";
import { WIDGET, WidgetOutput } from "./widget_output.js";

const KERNEL_GONE = ["starting", "restarting", "autorestarting", "dead"];
const NARROW = matchMedia("(max-width: 1200px)");

function follow(app, panel) {
  const { rendermime } = panel.content;
  const outputs = new Set();
  const saver = new NotebookSaver(app, panel, outputs);
  const isLesson = () => Boolean(panel.model.getMetadata("gomoku_lesson"));

  let hasMadeRoom = false;
  function makeRoom() {
    // On a phone or a tablet, the list of files would leave no room for a board.
    if (hasMadeRoom) return;
    hasMadeRoom = true;
    document.body.classList.add("gomoku-course");
    if (NARROW.matches) app.restored.then(() => app.shell.collapseLeft?.());
  }

  function onShown(output) {
    if (!output.box && !isLesson()) return; // other people's notebooks are not ours to save
    makeRoom();
    if (output.isAwake) saver.saveSoon();
  }

  // Even an untrusted notebook's widgets come to us, to be shown as pictures.
  const preferred = rendermime.preferredMimeType.bind(rendermime);
  rendermime.preferredMimeType = (data, safe) =>
    WIDGET in data && rendermime.getFactory(WIDGET) ? WIDGET : preferred(data, safe);

  const create = rendermime.createRenderer.bind(rendermime);
  rendermime.createRenderer = (type) => {
    const renderer = create(type);
    if (type === WIDGET) {
      const output = new WidgetOutput(app, panel, renderer, onShown, () => saver.renewLater());
      outputs.add(output);
      renderer.disposed.connect(() => outputs.delete(output));
    }
    return renderer;
  };

  const putToSleep = () => outputs.forEach((output) => output.isAwake && output.sleep());
  panel.sessionContext.kernelChanged.connect(putToSleep);
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (KERNEL_GONE.includes(status)) putToSleep();
  });
  panel.context.ready.then(() => isLesson() && makeRoom());
}

export default {
  id: "gomoku-lesson:second-day",
  description: "Shows a widget's last picture when its kernel is gone, and how to wake it.",
  autoStart: true,
  activate(app) {
    const href = new URL("page.css", import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => follow(app, panel) });
  },
};

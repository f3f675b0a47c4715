// What Python cannot do for a lesson, because it is busy or gone, or cannot see the page.
// Other people's notebooks are left as JupyterLab has them.

import { addHandInButton } from "./hand_in.js";
import { KERNEL_GONE, StopReminder } from "./long_runs.js";
import { hasPassed } from "./merging.js";
import { limitOutput } from "./output_limit.js";
import { CONFIG, add } from "./page.js";
import { NotebookSaver, saveAll } from "./saving.js";
import { keepOutputInView } from "./scrolling.js";
import { FileSync } from "./syncing.js";
import { enableWatchButtons } from "./watch_case.js";
import { WIDGET, WidgetOutput } from "./widget_output.js";

const NARROW = matchMedia("(max-width: 1200px)");
const PROGRAM = "my_gomoku.py";
const RUNS_AND_MOVES_ON = ["notebook:run-cell-and-select-next", "notebook:run-cell-and-insert-below"];

const courseNotebooks = new WeakSet(); // lessons, and any notebook that has shown a board or a check

function adopt(app, panel) {
  if (courseNotebooks.has(panel)) return;
  courseNotebooks.add(panel);
  document.body.classList.add("gomoku-course");
  app.restored.then(() => {
    // On a phone or a tablet, the list of files would leave no room for a board.
    if (NARROW.matches) app.shell.collapseLeft?.();
    if (panel.model?.getMetadata("gomoku_lesson")) addHandInButton(app, panel);
  });
}

/** Show each widget as its last picture once its kernel is gone. See widgets/picture_box.py. */
function wrapWidgets(app, panel, outputs, saver) {
  const { rendermime } = panel.content;
  function onShown(output) {
    if (output.box) adopt(app, panel);
    if (output.isAwake && courseNotebooks.has(panel)) saver.saveSoon();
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
  panel.sessionContext.statusChanged.connect((_, status) => KERNEL_GONE.includes(status) && putToSleep());
}

// "New View" opens a second panel on the same file.
const syncs = new WeakMap();
function syncOf(app, panel, isOurs) {
  if (!syncs.has(panel.context)) syncs.set(panel.context, new FileSync(app, panel, isOurs));
  return syncs.get(panel.context);
}

function setUpNotebook(app, panel) {
  const isOurs = () => courseNotebooks.has(panel);
  const outputs = new Set();
  const saver = new NotebookSaver(app, panel, outputs, syncOf(app, panel, isOurs), isOurs);
  wrapWidgets(app, panel, outputs, saver);
  enableWatchButtons(panel);
  panel.context.ready.then(() => {
    // The launcher and the site serve nothing but the course.
    if (CONFIG.gomokuCourse || panel.model.getMetadata("gomoku_lesson")) adopt(app, panel);
  });

  panel.sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
    if (kernel) limitOutput(kernel, panel, isOurs, new StopReminder(kernel, panel, isOurs));
  });
  panel.sessionContext.iopubMessage.connect((_, { content, parent_header: request }) => {
    if (request.session !== panel.sessionContext.session?.kernel?.clientId) return; // another tab's
    if (content.metadata?.gomoku_check) adopt(app, panel);
    if (hasPassed(content)) saver.saveSoon({ always: true });
    else if (isOurs() && request.msg_type === "execute_request" && content.execution_state === "idle") saver.saveSoon();
  });
}

/** No signal comes before a cell is run. */
function wrapRunCommands(app) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, ...details) => {
    const panel = app.shell.currentWidget;
    if (!id.startsWith("notebook:run-cell") || !courseNotebooks.has(panel)) return execute(id, ...details);
    const cell = panel.content.activeCell;
    if (RUNS_AND_MOVES_ON.includes(id)) keepOutputInView(panel.content, cell);
    const run = () => execute(id, ...details);
    // hand_in() packs the files, so they must hold what is on the screen.
    return cell?.model.sharedModel.source.includes("hand_in(") ? saveAll(app).then(run, run) : run();
  };
}

export default {
  id: "gomoku-lesson:second-day",
  description: "Saves a lesson's work, shows its widgets when the kernel is gone, and hands it in.",
  autoStart: true,
  activate(app) {
    add(document.head, "link", { rel: "stylesheet", href: new URL("page.css", import.meta.url) });
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => setUpNotebook(app, panel) });
    app.docRegistry.addWidgetExtension("Editor", {
      createNew(panel) {
        // Python changes this file whenever a check passes.
        if (panel.context.localPath.split("/").at(-1) === PROGRAM) syncOf(app, panel, () => true);
      },
    });
    wrapRunCommands(app);
  },
};

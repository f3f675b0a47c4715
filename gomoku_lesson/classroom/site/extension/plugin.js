// What JupyterLite needs to be a course: a way home, a way to hand in, and no lost work.

import { downloadWork } from "./download.js";
import { FRONT_PAGE, WORDS, add, keyOf } from "./page.js";
import { lookAfter } from "./python.js";

function rememberPlace(path) {
  // Only this file opens after a reload: each further notebook would start its own Python.
  history.replaceState(history.state, "", `?path=${encodeURIComponent(path)}`);
  if (path.endsWith(".ipynb")) localStorage.setItem(keyOf("lesson"), path);
}

function keepRoomForBoards(app) {
  // JupyterLite shows the list of files for the lesson in the address, even on a tablet.
  app.commands.commandExecuted.connect(function collapse(_, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    app.commands.commandExecuted.disconnect(collapse);
    result.then(() => document.body.clientWidth <= 1200 && app.shell.collapseLeft());
  });
}

export default {
  id: "gomoku-site:course",
  description: "Downloads the learner's work, and looks after Python in the browser.",
  autoStart: true,
  activate(app) {
    add(document.head, "link", { rel: "stylesheet", href: new URL("site.css", import.meta.url) });
    const documents = () => [...app.shell.widgets("main")].map((tab) => tab.context).filter((each) => each?.isReady);
    const saveAll = () => Promise.allSettled(documents().map((each) => each.model.dirty && each.save()));

    async function goHome(event) {
      event.preventDefault();
      await saveAll();
      location.assign(FRONT_PAGE);
    }

    app.restored.then(() => {
      const bar = add(document.getElementById("jp-top-panel"), "nav", { className: "gomoku-bar" });
      add(bar, "a", { textContent: WORDS.home, href: FRONT_PAGE, onclick: goHome });
      const onclick = () => downloadWork(app.serviceManager.contents, documents());
      add(bar, "button", { textContent: WORDS.download, onclick });
    });
    keepRoomForBoards(app);
    // A tablet gives no warning before it closes a tab that is out of sight.
    document.addEventListener("visibilitychange", () => document.hidden && saveAll());
    app.shell.currentPathChanged.connect((_, { newValue }) => newValue && rememberPlace(newValue));
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        panel.sessionContext.kernelChanged.connect((_, { newValue }) => newValue && lookAfter(newValue, panel));
      },
    });
  },
};

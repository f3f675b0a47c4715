// What JupyterLite needs to be a course: a way home, a way to hand in, and no lost work.
// The course's own extension is in the folder beside this one.

import { addHandInButton } from "../gomoku-lesson/hand_in.js";
import { CONFIG, add, topBar } from "../gomoku-lesson/page.js";
import { saveAll } from "../gomoku-lesson/saving.js";
import { setUpKernel } from "./python.js";

const WORDS = CONFIG.gomokuWords; // from building.py, in the site's language
const FRONT_PAGE = new URL("..", new URL(CONFIG.baseUrl, location.href));

/** The key of a fact in localStorage that the front page knows too. */
const keyOf = (fact) => `gomoku-lesson 1 ${FRONT_PAGE.pathname} ${fact}`;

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
    const save = () => saveAll(app).catch(console.warn);

    async function goHome(event) {
      event.preventDefault();
      await save();
      location.assign(FRONT_PAGE);
    }

    app.restored.then(() => {
      add(topBar(), "a", { textContent: WORDS.home, href: FRONT_PAGE, onclick: goHome });
      const suggestedName = localStorage.getItem(keyOf("name")) ?? ""; // an older front page asked for it
      addHandInButton(app, null, { label: WORDS.download, downloads: true, suggestedName });
    });
    keepRoomForBoards(app);
    // A tablet gives no warning before it closes a tab that is out of sight.
    document.addEventListener("visibilitychange", () => document.hidden && save());
    app.shell.currentPathChanged.connect((_, { newValue }) => newValue && rememberPlace(newValue));
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel) {
        panel.sessionContext.kernelChanged.connect((_, { newValue }) => newValue && setUpKernel(newValue, panel));
      },
    });
  },
};

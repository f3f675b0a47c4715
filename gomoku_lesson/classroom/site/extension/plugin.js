// What JupyterLite needs to be a course: a way home, a way to hand in, and no lost work.
// The course's own extension is in the folder beside this one.

import { addHandInButton } from "../gomoku-lesson/hand_in.js";
import { CONFIG, add, notify, topBar } from "../gomoku-lesson/page.js";
import { saveAll } from "../gomoku-lesson/saving.js";
import { wordsFor } from "../gomoku-lesson/words.js";
import { keepSite, onNewerSite } from "./offline.js";
import { setUpKernel, showProgress } from "./python.js";
import { onProgress, startSpare } from "./workers.js";

const WORDS = CONFIG.gomokuWords; // from building.py, in the site's language
const QUIET_MS = 5000;
const FRONT_PAGE = new URL("..", new URL(CONFIG.baseUrl, location.href));

/** The key of a fact in localStorage that the front page knows too. */
const keyOf = (fact) => `gomoku-lesson 1 ${FRONT_PAGE.pathname} ${fact}`;

function rememberPlace(path) {
  // Only this file opens after a reload: each further notebook would start its own Python.
  history.replaceState(history.state, "", `?path=${encodeURIComponent(path)}`);
  if (path.endsWith(".ipynb")) localStorage.setItem(keyOf("lesson"), path);
}

async function openLesson(app, path) {
  const panel = await app.commands.execute("docmanager:open", { path });
  await panel.revealed;
  // JupyterLab's commands go to the tab that last had a focus event, and none may have come.
  app.shell.activateById(panel.id);
  panel.node.dispatchEvent(new FocusEvent("focus"));
}

/** A lesson that has just opened has the network and the processor to itself for a while. */
function whenQuiet(action) {
  onProgress(({ step }) => step === "ready" && setTimeout(action, QUIET_MS));
}

async function prepareForLater() {
  whenQuiet(startSpare);
  await new Promise(whenQuiet);
  await keepSite();
  topBar().prepend(Object.assign(document.createElement("small"), { textContent: WORDS.kept }));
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

    const asked = new URLSearchParams(location.search).getAll("path");
    app.restored.then(() => {
      for (const path of asked) openLesson(app, path);
      add(topBar(), "a", { textContent: WORDS.home, href: FRONT_PAGE, onclick: goHome });
      const suggestedName = localStorage.getItem(keyOf("name")) ?? ""; // an older front page asked for it
      addHandInButton(app, null, { label: WORDS.download, downloads: true, suggestedName });
    });
    showProgress();
    app.restored.then(prepareForLater);
    onNewerSite(() => notify(WORDS.newer, {
      [WORDS.reload]: () => save().then(() => location.reload()),
      [wordsFor(app.shell.currentWidget).close]: null,
    }));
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

// The Hand in button. Python makes the zip: see classroom/course/kernel_hand_in.py.

import { add, noticeSlot, topBar } from "./page.js";
import { saveAll } from "./saving.js";
import { fill, languageOf, wordsFor } from "./words.js";

const MODULE = "gomoku_lesson.classroom.course.kernel_hand_in";

const say = noticeSlot();
let button, lesson;

/** There is one button, for the folder of the lesson in front, or else of this one. */
export function addHandInButton(app, panel, { label, downloads = false, suggestedName = "" } = {}) {
  lesson = panel ?? lesson;
  button ??= add(topBar(), "button", {
    textContent: label ?? wordsFor(panel).handIn,
    async onclick() {
      if (app.shell.currentWidget?.model?.getMetadata?.("gomoku_lesson")) lesson = app.shell.currentWidget;
      button.disabled = true;
      await handIn(app, downloads, suggestedName);
      button.disabled = false;
    },
  });
}

async function handIn(app, downloads, suggestedName) {
  const words = wordsFor(lesson);
  try {
    say(words.packing);
    await saveAll(app);
    const reply = await withKernel(app, async (kernel) => {
      const first = await ask(kernel, "");
      if (!first.needsName) return first;
      const name = await askName(words, suggestedName);
      say(words.packing);
      return name && ask(kernel, name);
    });
    if (!reply) return say();
    if (downloads) download(reply);
    const text = downloads ? `${fill(words.downloaded, reply)}\n${reply.details}` : `${reply.headline}\n${reply.details}`;
    const buttons = downloads ? {} : { [words.download]: () => download(reply) };
    say(text, { ...buttons, [words.close]: null }).classList.toggle("gomoku-warning", reply.hasWarning);
  } catch (error) {
    say(fill(words.notPacked, { reason: error.message }), { [words.close]: null }).classList.add("gomoku-warning");
  }
}

/** Use the lesson's Python. If that is busy or gone, start another for the time being. */
async function withKernel(app, action) {
  const kernel = lesson && !lesson.isDisposed && lesson.sessionContext.session?.kernel;
  if (kernel && !["busy", "dead"].includes(kernel.status)) return action(kernel);
  const path = `${lesson?.context.path ?? ""}.hand-in-${Date.now()}`; // it decides the working folder
  const name = lesson?.sessionContext.session?.kernel?.name ?? app.serviceManager.kernelspecs.specs.default;
  const session = await app.serviceManager.sessions.startNew({ path, type: "console", name: "hand_in", kernel: { name } });
  try {
    await session.kernel.info;
    return await action(session.kernel);
  } finally {
    session.shutdown().catch(console.warn);
  }
}

async function ask(kernel, name) {
  const values = [name, languageOf(lesson)].map((value) => JSON.stringify(value));
  const code = `__import__("importlib").import_module("${MODULE}").reply(${values})`;
  const request = kernel.requestExecute({ code, store_history: false, stop_on_error: false, allow_stdin: false });
  let reply;
  request.onIOPub = ({ content }) => (reply = content.data?.["application/json"] ?? reply);
  const { content } = await request.done;
  if (!reply || reply.error) throw new Error(reply?.error ?? content.evalue ?? content.status);
  return reply;
}

/** Resolves to the name, or to nothing if the learner cancels. */
function askName(words, value) {
  return new Promise((resolve) => {
    const label = Object.assign(document.createElement("label"), { textContent: words.yourName });
    const field = add(label, "input", { value, maxLength: 100, autocomplete: "name" });
    const notice = say(label, { [words.ok]: () => resolve(field.value.trim()), [words.cancel]: resolve });
    const ok = notice.querySelector("button");
    field.oninput = () => (ok.disabled = !field.value.trim());
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.stopPropagation();
      ok.click();
    };
    field.oninput();
    field.focus();
  });
}

function download({ file, zip }) {
  const bytes = Uint8Array.from(atob(zip), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

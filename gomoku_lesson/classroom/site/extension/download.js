// The learner's whole folder as one zip, as it is on the screen.

import { WORDS, keyOf, notify } from "./page.js";
import { zipOf } from "./zip.js";

const utf8 = (text) => new TextEncoder().encode(text);
const BYTES_FROM = {
  json: (content) => utf8(JSON.stringify(content, null, 1)),
  text: utf8,
  base64: (content) => Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)),
};

async function filesIn(path, contents, unsaved) {
  const { type, format, content, last_modified } = await contents.get(path, { content: true });
  if (type === "directory") {
    // Python renames its drafts at any moment.
    const finished = content.filter((file) => !/^\..*\.tmp$/.test(file.name));
    return (await Promise.all(finished.map((file) => filesIn(file.path, contents, unsaved)))).flat();
  }
  const bytes = unsaved.has(path) ? utf8(unsaved.get(path)) : BYTES_FROM[format](content);
  const date = unsaved.has(path) ? new Date() : new Date(last_modified);
  return [{ path: path.replaceAll("％", "%"), bytes, date }]; // see worker.js
}

let notice;

/** `documents` are the contexts of the open files. */
export async function downloadWork(contents, documents) {
  const edited = documents.filter(({ model }) => model.dirty);
  const unsaved = new Map(edited.map(({ localPath, model }) => [localPath, model.toString()]));
  const learner = (localStorage.getItem(keyOf("name")) ?? "").replace(/[\\/:*?"<>|.\s]+/g, " ").trim();
  const download = `${learner || "gomoku-work"}.zip`;
  notice?.remove();
  try {
    const href = URL.createObjectURL(zipOf(await filesIn("", contents, unsaved)));
    Object.assign(document.createElement("a"), { href, download }).click();
    notice = notify(WORDS.downloaded.replace("{file}", () => download));
  } catch (error) {
    notice = notify(WORDS.notDownloaded.replace("{reason}", () => error.message));
  }
}

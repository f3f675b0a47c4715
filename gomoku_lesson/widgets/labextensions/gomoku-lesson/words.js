// Not in the catalogue: most of these are needed exactly when there is no Python to ask.

const WORDS = {
  en: {
    asleep: "This is asleep, because Python has stopped since it was made.",
    byButton: "Wake it to go on.",
    byHand: "To go on, click this cell's code and press Shift+Enter. Run the cells above first.",
    wake: "Wake it",
    close: "Close",
    running: "Python is still running. If it should have finished, a loop may never end.",
    stop: "Stop it",
    wait: "Let it run",
    stuck: "Python has not stopped. Restarting it keeps all that you wrote.",
    restart: "Restart Python",
    tooMuch: "This cell made too much output, so only its start and its end are shown.",
    leftOut: "[Too much output: some is left out here.]",
    twoVersions: "A cell was changed both here and in another tab. Both versions are kept, one above the other.",
    otherVersion: "# Another version of the next cell, from a second tab. Delete it if you do not need it.",
    copied: "{file} was changed somewhere else, and you now see that version. What you had here is in {copy}.",
    handIn: "Hand in",
    yourName: "Your name, as your teacher knows it:",
    ok: "OK",
    cancel: "Cancel",
    downloaded: "All of your work is in {file}, among your downloads.",
    packing: "Packing your work and trying your player…",
    download: "Download it",
    notPacked: "Your work could not be packed: {reason}",
  },
  zh: {
    asleep: "它睡着了，因为运行它的 Python 已经停止过。",
    byButton: "唤醒它就能继续。",
    byHand: "要继续，请先运行上面的单元格，再点击这个单元格的代码，按 Shift+Enter。",
    wake: "唤醒",
    close: "关闭",
    running: "Python 还在运行。如果它早该结束了，可能是有循环停不下来。",
    stop: "停止",
    wait: "继续运行",
    stuck: "Python 没有停下来。可以重启它，你写的内容都不会丢。",
    restart: "重启 Python",
    tooMuch: "这个单元格的输出太多了，所以只显示开头和结尾。",
    leftOut: "[输出太多，这里省略了一部分。]",
    twoVersions: "有一个单元格在这里和另一个标签页里都被修改过。两个版本都保留了，一上一下。",
    otherVersion: "# 这是下一个单元格在另一个标签页里的版本。不需要的话可以删除。",
    copied: "{file} 在别处被修改过，你现在看到的是那个版本。你在这里写的内容保存在 {copy} 里。",
    handIn: "交作业",
    yourName: "你的姓名（老师认得的那个）：",
    ok: "确定",
    cancel: "取消",
    downloaded: "你的全部作业都在 {file} 里，请到下载文件夹里找。",
    packing: "正在打包你的作业，并试运行你的棋手……",
    download: "下载",
    notPacked: "你的作业没能打包：{reason}",
  },
};

/** The language of a notebook's lesson, or else that of the page. */
export function languageOf(panel) {
  const language = panel?.model?.getMetadata?.("gomoku_lesson")?.language ?? document.documentElement.lang.slice(0, 2);
  return language in WORDS ? language : "en";
}

export const wordsFor = (panel, language) => WORDS[language] ?? WORDS[languageOf(panel)];

export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

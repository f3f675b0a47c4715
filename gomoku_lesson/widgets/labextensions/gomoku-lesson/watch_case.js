// A failed check's "Watch this case" button. Its other half is exercises/feedback/watch_button.py.

const REQUEST = "__import__('importlib').import_module('gomoku_lesson.widgets.watching.view').show_case";
const SETTLE_MS = 200;

export function enableWatchButtons(panel) {
  panel.content.node.addEventListener("click", async ({ target }) => {
    const key = target.closest("button.gomoku-watch-case")?.dataset.case;
    const kernel = panel.sessionContext.session?.kernel;
    if (!/^\d+$/.test(key) || !kernel) return;
    const cell = panel.content.widgets.find(({ node }) => node.contains(target));
    target.disabled = true;
    const request = kernel.requestExecute({ code: `${REQUEST}("${key}")`, silent: true, store_history: false });
    request.onIOPub = ({ header: { msg_type: type }, content }) => {
      // The cell may have been run again meanwhile.
      if (!["display_data", "error"].includes(type) || !target.isConnected) return;
      cell.model.outputs.add({ ...content, transient: undefined, output_type: type });
      target.remove();
      revealStepper(cell.node);
    };
    await request.done.catch(() => {});
    target.disabled = false;
  });
}

/** A widget is drawn a moment after its output is added, and then the cell grows. */
function revealStepper(cellNode) {
  const observer = new ResizeObserver(() => {
    const stepper = [...cellNode.querySelectorAll(".gl-watch")].at(-1);
    if (!stepper) return;
    observer.disconnect();
    // The notebook first makes room for the larger cell.
    setTimeout(() => {
      stepper.focus({ preventScroll: true });
      stepper.scrollIntoView({ block: "nearest" });
    }, SETTLE_MS);
  });
  observer.observe(cellNode);
}

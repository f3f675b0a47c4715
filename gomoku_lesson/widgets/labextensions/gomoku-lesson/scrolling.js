// Shift+Enter scrolls to the next cell, and so past the top of a tall output. This scrolls back.

const MARGIN = 8;
const SETTLE_MS = 1000; // JupyterLab goes on scrolling for a while after a cell changes size
const USER_EVENTS = ["keydown", "pointerdown", "wheel"];

let stopFollowing;

/** Keep the top of this cell's output in view as it grows, until the user does anything else. */
export function keepOutputInView(notebook, cell) {
  stopFollowing?.();
  const output = cell?.outputArea?.node;
  if (!output) return;
  let frame, deadline;

  function scroll() {
    if (cell.isDisposed) return stopFollowing();
    const [view, box] = [notebook.outerNode, output].map((node) => node.getBoundingClientRect());
    const [toTop, toBottom] = [box.top - view.top - MARGIN, box.bottom - view.bottom + MARGIN];
    const distance = Math.min(toTop, Math.max(0, toBottom));
    if (box.height && Math.abs(distance) >= 1) notebook.outerNode.scrollTop += distance;
    if (performance.now() < deadline) frame = requestAnimationFrame(scroll);
  }

  const observer = new ResizeObserver(() => {
    deadline = performance.now() + SETTLE_MS;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(scroll);
  });
  observer.observe(output);
  const listening = new AbortController();
  stopFollowing = () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    listening.abort();
  };
  for (const type of USER_EVENTS) {
    window.addEventListener(type, stopFollowing, { capture: true, passive: true, signal: listening.signal });
  }
}

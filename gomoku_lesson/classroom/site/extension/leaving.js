// A browser may freeze a page that is left, for its Back button. In WebKit, a frozen page
// keeps its unfinished storage transactions, and every later page waits for them for ever.

export function releaseStorageOnLeaving() {
  const [connections, unfinished] = [new Set(), new Set()];
  const { transaction } = IDBDatabase.prototype;
  let hasLeft = false;
  IDBDatabase.prototype.transaction = function (...details) {
    if (hasLeft) throw new DOMException("The page has been left.", "AbortError");
    const begun = transaction.apply(this, details);
    connections.add(this);
    unfinished.add(begun);
    for (const end of ["complete", "abort"]) begun.addEventListener(end, () => unfinished.delete(begun));
    return begun;
  };

  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted) return;
    hasLeft = true;
    for (const each of unfinished) {
      try {
        each.abort(); // The file stays as it was last saved.
      } catch {
        // It is already committing.
      }
    }
    connections.forEach((each) => each.close());
  });
  // Such a page cannot go on: it has neither its storage nor its Python.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

// A three-way merge of a notebook's cells, by their ids. `base` is the file as this tab last
// read or wrote it, `mine` is what this tab has now, and `theirs` is the file as it is now.

export const hasPassed = (output) => output.metadata?.gomoku_check?.passed === true;

const sourceOf = (cell) => [cell.source].flat().join("");
const isEdited = (cell, base) => !base || sourceOf(cell) !== sourceOf(base) || cell.cell_type !== base.cell_type;
const wasRun = (cell, base) => !base || cell.execution_count !== base.execution_count;
const passes = (cell) => cell.outputs?.some(hasPassed);
const byId = (cells) => new Map(cells.map((cell) => [cell.id, cell]));

/** The versions of one cell to keep. The last keeps the cell's id. Any argument may be missing. */
function versionsToKeep(base, mine, theirs) {
  if (!mine || !theirs) return isEdited(mine ?? theirs, base) ? [mine ?? theirs] : []; // added, or deleted
  if (!isEdited(mine, theirs)) return wasRun(theirs, base) && !wasRun(mine, base) ? [theirs] : [mine];
  if (!isEdited(mine, base)) return [theirs];
  if (!isEdited(theirs, base)) return [mine];
  return passes(mine) && !passes(theirs) ? [theirs, mine] : [mine, theirs];
}

/** Every id, in the order of the side that has moved cells. The other's new ids follow their neighbours. */
function mergedOrder(base, mine, theirs) {
  const shared = (ids, others) => [...ids.keys()].filter((id) => others.has(id)).join();
  const [leading, other] = shared(mine, base) === shared(base, mine) ? [theirs, mine] : [mine, theirs];
  const order = [...leading.keys()];
  let place = -1;
  for (const id of other.keys()) {
    if (leading.has(id)) place = order.indexOf(id);
    else order.splice(++place, 0, id);
  }
  return order;
}

/** The merged cells, from three lists of cells. The spare version of a conflict has no id. */
export function mergeCells(lists, spareComment) {
  const [base, mine, theirs] = lists.map(byId);
  return mergedOrder(base, mine, theirs).flatMap((id) => {
    const versions = versionsToKeep(base.get(id), mine.get(id), theirs.get(id));
    if (versions.length < 2) return versions;
    const [spare, kept] = versions;
    const comment = spare.cell_type === "code" ? `${spareComment}\n` : "";
    // With no tags, so that marking does not take it for the exercise.
    return [{ cell_type: spare.cell_type, source: comment + sourceOf(spare), attachments: spare.attachments, metadata: {} }, kept];
  });
}

// A recording, wound forwards and back. recorder.py and heap.py say what is in one.

export async function unpack(view) {
  const stream = new Blob([view]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

export class Timeline {
  at = -1;

  constructor({ functions, objects, steps }) {
    Object.assign(this, { functions, objects });
    this.steps = steps.map(([frame, line, kind, changes, lookups, detail]) => ({ frame, line, kind, changes, lookups, detail }));
    objects.forEach((object, number) => Object.assign(object.items, { ref: number, offset: 0 }));
    for (const step of this.steps) {
      // How many loops a step is inside, with those of its callers.
      const frame = objects[step.frame];
      frame.loops ??= frame.caller === undefined ? 0 : this.loopsAt(frame.caller, frame.from);
      step.loops = this.loopsAt(step.frame, step.line);
    }
  }

  loopsAt(frame, line) {
    const loops = Object.entries(this.functionOf(frame).loops);
    return this.objects[frame].loops + loops.filter(([head, last]) => head <= line && line <= last).length;
  }

  get step() {
    return this.steps[this.at];
  }

  seek(target) {
    const replace = (number, start, count, added) => {
      const { items } = this.objects[number];
      if (added.length < 1000) return items.splice(start, count, ...added);
      const tail = items.splice(start); // too many to pass as arguments
      for (const item of [...added, ...tail.slice(count)]) items.push(item);
      return tail.slice(0, count);
    };
    while (this.at < target) {
      this.at += 1;
      this.step.removed = this.step.changes.map((change) => replace(...change));
    }
    for (; this.at > target; this.at -= 1) {
      const { changes, removed } = this.step;
      for (let n = changes.length - 1; n >= 0; n -= 1) replace(changes[n][0], changes[n][1], changes[n][3].length, removed[n]);
    }
    this.changed = null;
  }

  functionOf(frame) {
    return this.functions[this.objects[frame].function];
  }

  /** The running frames, innermost first. */
  frames() {
    const frames = [this.step.frame];
    while (this.objects[frames.at(-1)].caller !== undefined) frames.push(this.objects[frames.at(-1)].caller);
    return frames;
  }

  variables(frame) {
    const { names, own } = this.functionOf(frame);
    const all = this.objects[frame].items.map((value, slot) => ({ name: names[slot], value, frame, slot, isGlobal: slot >= own }));
    return all.filter(({ value }) => value?.constructor !== Object || Object.keys(value).length);
  }

  /** Did this step write item `index` of a list that `itemsOf` gave? */
  isChanged(items, index) {
    this.changed ??= new Set(this.step.changes.flatMap(([number, start, , added]) => added.map((_, n) => `${number}:${start + n}`)));
    return this.changed.has(`${items.ref}:${items.offset + index}`);
  }

  /** The items of a list, a tuple, a set or an array, or else null. */
  itemsOf(value) {
    if (Array.isArray(value)) return value;
    const object = this.objects[value?.ref];
    if (!object || ["dict", "object", "game"].includes(object.kind)) return null;
    if (object.kind !== "array") return object.items;
    const { ref, offset = 0, axis = 0 } = value;
    const [length, ...rest] = object.shape.slice(axis);
    if (!rest.length) return Object.assign(object.items.slice(offset, offset + length), { ref, offset });
    const stride = rest.reduce((a, b) => a * b);
    return Array.from({ length }, (_, n) => ({ ref, offset: offset + n * stride, axis: axis + 1 }));
  }

  /** Follows a lookup of this step. Gives its list, the index in that and the value, or null. */
  follow([name, ...keys]) {
    let found = { value: this.variables(this.step.frame).find((each) => each.name === name)?.value };
    for (const key of keys) {
      const object = this.objects[found.value?.ref];
      const items = object?.kind === "dict" ? object.items : this.itemsOf(found.value);
      if (!items) return null;
      let index = key < 0 ? key + items.length : key;
      if (object?.kind === "dict") index = items.findIndex((item, n) => n % 2 && items[n - 1] === key);
      if (!(Number.isInteger(index) && index in items)) return null;
      found = { items, index, value: items[index] };
    }
    return found;
  }

  /** The next (`way` 1) or last (-1) turn of a loop, passing over the loops inside this one. */
  turn(way) {
    const depth = this.step.loops;
    const isTurn = ({ kind, loops }) => kind === "turn" && (!depth || loops <= depth);
    return this.find(isTurn, way) ?? (way > 0 ? this.steps.length - 1 : 0);
  }

  find(isWanted, way) {
    for (let at = this.at + way; at >= 0 && at < this.steps.length; at += way) if (isWanted(this.steps[at])) return at;
    return null;
  }
}

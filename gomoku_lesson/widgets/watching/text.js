// Values written as Python writes them, cut to fit.

const BRACKETS = { list: "[]", array: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}", object: "()" };

function floatText(text) {
  const short = String(Number(Number(text).toPrecision(4)));
  return text.length > 8 && short !== text && Math.abs(text) < 1000 ? `${short}…` : text;
}

function scalarText(value) {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "number") return String(value);
  if (value.float) return floatText(value.float);
  if (value.int) return value.int.length > 200 ? "…" : (value.int[0] === "-" ? "-" : "") + BigInt(value.int.replace("-", ""));
  return value.text ?? "";
}

/** About `room` characters. A list that is too long keeps its first items. */
export function textOf(timeline, value, room = 40) {
  const object = timeline.objects[value?.ref];
  if (!object && !Array.isArray(value)) {
    const text = scalarText(value);
    return text.length > Math.max(room, 12) ? `${text.slice(0, Math.max(room, 12))}…` : text;
  }
  if (object?.kind === "game") return `Game ${object.shape.join("×")}`;
  const kind = object?.kind ?? "tuple";
  const items = timeline.itemsOf(value) ?? object.items;
  const isPairs = kind === "dict" || kind === "object";
  const [open, close] = BRACKETS[kind];
  const parts = [];
  let left = object ? room - 2 : Math.max(room, 24);
  for (let n = 0; n < items.length; n += isPairs ? 2 : 1) {
    if (left < 3) {
      parts.push("…");
      break;
    }
    const key = !isPairs ? "" : kind === "dict" ? `${textOf(timeline, items[n], left)}: ` : `${items[n]}=`;
    parts.push(key + textOf(timeline, items[isPairs ? n + 1 : n], left - key.length));
    left -= parts.at(-1).length + 2;
  }
  if (kind === "set" && !items.length) return "set()";
  return `${object?.name ?? ""}${open}${parts.join(", ")}${kind === "tuple" && items.length === 1 ? "," : ""}${close}`;
}

export function lookupText([name, ...keys]) {
  return name + keys.map((key) => `[${JSON.stringify(key)}]`).join("");
}

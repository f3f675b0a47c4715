// Small helpers for making elements and hearing keys. Text always stays text.

function append(parent, element, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

export function html(parent, tag, attributes = {}, text = "") {
  return append(parent, document.createElement(tag), attributes, text);
}

export function svg(parent, tag, attributes = {}, text = "") {
  return append(parent, document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, text);
}

export function button(parent, text, action, label = text) {
  const element = html(parent, "button", { type: "button", title: label, "aria-label": label }, text);
  element.addEventListener("click", action);
  return element;
}

export function range(count, first = 0) {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** At most `most` of the indices below `count`, as a page that holds `index`. */
export function pageOf(index, count, most) {
  const first = Math.max(0, Math.min(index - (index % most), count - most));
  return range(Math.min(most, count), first);
}

export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Writes a sentence with its values as code. */
export function say(parent, sentence, values = {}) {
  const element = html(parent, "span", { class: "gl-sentence" });
  sentence.split(/\{(\w+)\}/).forEach((part, index) => {
    const isCode = index % 2 && typeof values[part] === "string";
    if (isCode) html(element, "b", { class: "gl-value" }, values[part]);
    else element.append(index % 2 ? values[part] : part);
  });
  parent.append(" ");
}

/** Calls `actions[key](event)` while the focus is inside `root`. Returns a function that stops. */
export function onKeys(root, actions) {
  function hear(event) {
    // Caught on its way down, before the notebook's shortcuts can take it.
    if (!root.contains(event.target)) return;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    const isNotebooks = isCommand || event.key === "Escape" || (event.shiftKey && event.key === "Enter");
    root.toggleAttribute("data-lm-suppress-shortcuts", !isNotebooks);
    const isControls = event.target.matches("select") || (event.target.matches("button") && ["Enter", " "].includes(event.key));
    if (isNotebooks || isControls || !(event.key in actions)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key](event);
  }
  window.addEventListener("keydown", hear, true);
  return () => window.removeEventListener("keydown", hear, true);
}

/** Where a pointer event is, in a picture's own units. */
export function placeIn(picture, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
}

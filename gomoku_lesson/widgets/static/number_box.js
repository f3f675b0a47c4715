// A field and a button. Enter, with or without Shift, or the button, sends Python all that has been typed.

export default {
  render({ model, el }) {
    const field = Object.assign(document.createElement("input"), {
      type: "text",
      placeholder: model.get("placeholder"),
    });
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-button",
      textContent: model.get("description"),
    });
    const send = () => model.send({ typed: field.value });
    button.addEventListener("click", send);
    el.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return; // a Chinese keyboard uses Enter too
      // Shift+Enter would run the cell again, and so lose what has been typed.
      const runsTheCell = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
      if (runsTheCell && !field.value.trim()) return;
      event.stopPropagation();
      event.preventDefault();
      send();
    });
    el.classList.add("gomoku-typed");
    el.append(field, button);
    // The answer replaces this box. The next Shift+Enter must still reach the notebook.
    let cell;
    el.addEventListener("focusin", () => (cell = el.closest(".jp-Cell")));
    return () => {
      const isInUse = document.activeElement === document.body || el.contains(document.activeElement);
      if (isInUse) cell?.focus({ preventScroll: true });
    };
  },
};

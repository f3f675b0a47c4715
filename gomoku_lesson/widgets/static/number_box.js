// A field and a button. Enter, or the button, sends Python all that has been typed.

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
    field.addEventListener("keydown", (event) => {
      // A Chinese keyboard uses Enter too, and Shift+Enter is the notebook's.
      if (event.key === "Enter" && !event.isComposing && !event.shiftKey) {
        event.stopPropagation();
        send();
      }
    });
    el.classList.add("gomoku-typed");
    el.append(field, button);
  },
};

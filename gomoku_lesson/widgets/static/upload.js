// A button that sends a file to Python, unless Jupyter would drop it for its size.

export default {
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-button gomoku-upload",
      textContent: model.get("description"),
    });
    const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    button.addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      const [file] = chooser.files;
      if (!file) return;
      const isTooLarge = file.size > model.get("limit");
      const content = isTooLarge ? null : await file.arrayBuffer().catch(() => null);
      chooser.value = ""; // so that the same file can be chosen again
      model.send({ name: file.name, size: file.size }, undefined, content ? [content] : []);
    });
    el.append(button, chooser);
  },
};

// JupyterLab loads an extension through this small interface, which a bundler usually writes.
// The plugin imports nothing from JupyterLab, so it needs no bundler and no Node.js.
{
  const here = document.currentScript.src;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["gomoku-lesson"] = {
    init() {},
    async get(file) {
      const module = await import(new URL(file, here));
      return () => module.default;
    },
  };
}

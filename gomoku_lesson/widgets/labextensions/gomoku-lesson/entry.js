// JupyterLab loads an extension through this small interface, which a bundler usually writes.
// The plugin imports nothing from JupyterLab, so it needs no bundler and no Node.js.
{
  const here = document.currentScript.src;
  const name = here.split("/").at(-2); // its folder's: the site's extension uses this file too
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[name] = {
    init() {},
    async get(file) {
      const module = await import(new URL(file, here));
      return () => module.default;
    },
  };
}

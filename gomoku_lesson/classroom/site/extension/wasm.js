// Makes a worker compile WebAssembly at once, and never in the background. In WebKit 2.50,
// a compilation that ends after its worker has been stopped crashes the whole page.
// This must be imported before Pyodide, which begins to compile as it is imported.

const { Instance, Module } = WebAssembly;

async function instantiate(source, imports) {
  if (source instanceof Module) return new Instance(source, imports);
  const module = new Module(source);
  return { module, instance: new Instance(module, imports) };
}

/** Rejects if Python's WebAssembly does not load, where Pyodide would wait for ever. */
export const wasmFailure = new Promise((_, fail) => Object.assign(WebAssembly, {
  compile: async (bytes) => new Module(bytes),
  instantiate,
  // Unlike the browser's own, this needs no type from the host. Older hosts have none.
  instantiateStreaming: (source, imports) => Promise.resolve(source)
    .then((response) => response.arrayBuffer())
    .then((bytes) => instantiate(bytes, imports))
    .catch(fail),
}));

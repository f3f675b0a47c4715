"""Run a class's code where it can reach nothing: in Pyodide, under Deno.

Pyodide is Python compiled to WebAssembly, and Deno runs it with no permissions.
A *worker* is one such process. It is given copies of files and answers calls in JSON.
It starts from an *image*: the package's files, and Python's memory after the imports.

`workers` starts them and holds them to limits, `inside` answers the calls, `runtime`
fetches Pyodide and `images` builds an image. `worker.js` is what Deno runs.
"""

"""Bodies of functions that do not behave, with what is wrong in each."""

import linecache

ENDLESS = [
    "while True: pass",
    "while True:\n  print('again')",
    "n = 0\n while n >= 0:\n  n += 1\n  if n % 2: continue\n  sum(range(9))",
    "rows = [0]\n for row in rows:\n  rows.append(row)",
    "while True:\n  try:\n   while True: pass\n  except: pass",
    "while True:\n  try: sum(range(999))\n  except: pass",
    "kept = []\n while True:\n  try:\n   kept[9]\n  except BaseException as e:\n   e",
    "while True:\n  try: 1 / 0\n  finally: continue",
    "try:\n  while True: pass\n except:\n  return 0, 0",
    "return [0 for _ in iter(int, 1)]",
    "return sum(0 for _ in iter(int, 1))",
]
OTHERS = {
    "return 1 / 0": "ZeroDivisionError",
    "raise KeyboardInterrupt": "KeyboardInterrupt",
    "raise GeneratorExit": "GeneratorExit",
    "raise ValueError(10**5000)": "ValueError",
    "import sys; sys.exit(1)": "SystemExit",
    "exit()": "SystemExit",
    "input('Rows? ')": "input",
    "while True:\n  try: input()\n  except: pass": "input",
    "return f()": "RecursionError",
    "return [0] * 10**15": "MemoryError",
}
SLOW = [
    "for a in range(999):\n  for b in range(999):\n   for c in range(999): a + b",
    "for a in range(999):\n  for b in range(999):\n   c = 0\n   while c < 999: c += 1",
    "def g(n): return n and g(n - 1) + g(n - 1)\n return g(60)",
]


def written(body, file="<cell>"):
    """The function `f`, as if a cell had defined it. It takes any arguments."""
    source, names = f"def f(*given):\n {body}\n", {"__name__": "__main__"}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names["f"]

"""A tiny Gomocup engine that plays the first empty point, and misbehaves to order.

Usage: mock_engine.py BEHAVIOUR FOLDER. It logs its input and its process ids there.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

behaviour, folder = sys.argv[1], Path(sys.argv[2])
stones, width = set(), 0


def log(name, text):
    with (folder / name).open("a", encoding="utf-8") as file:
        print(text, file=file)


def say(text, stream=sys.stdout):
    end = b"\r" if behaviour == "quirky" else b"\n"
    stream.buffer.write(text.encode("gbk") + end)
    stream.buffer.flush()


def misbehave():
    if behaviour == "hang":
        time.sleep(60)
    if behaviour == "die":
        say("out of cheese", sys.stderr)
        sys.exit(3)
    while behaviour == "flood":
        say("MESSAGE " + "x" * 1000)
    while behaviour == "flood_errors":
        say("x" * 1000, sys.stderr)
    while behaviour == "endless_line":
        sys.stdout.write("x" * 10000)
    while behaviour == "drip":
        say("DEBUG still thinking")
        time.sleep(0.01)
    if behaviour.startswith("say:"):
        say(behaviour.removeprefix("say:"))
        time.sleep(60)


def move():
    misbehave()
    points = (f"{number % width},{number // width}" for number in range(1000))
    point = next(point for point in points if point not in stones)
    if behaviour == "quirky":
        say("\nMESSAGE 思考中\nDEBUG 1,1")
        say(f"SUGGEST {point}")
    else:
        stones.add(point)
        say(point)
    if behaviour == "deaf_after_moving":
        sys.stdin.readline()
    if behaviour == "twice":
        time.sleep(0.1)
        say("9,9")


log("pids", os.getpid())
if (folder / "have_children").exists():
    sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]
    log("pids", subprocess.Popen(sleeper).pid)
    log("pids", subprocess.Popen(sleeper, start_new_session=True).pid)
if behaviour == "quirky":
    say("Welcome to Mock 1.0")
if behaviour == "deaf":
    time.sleep(60)

for line in sys.stdin:
    log("input", line.strip())
    command, _, text = line.strip().partition(" ")
    if command == "ABOUT" and behaviour != "quirky":
        say('name="Mock"')
    elif command == "RESTART" and behaviour == "quirky":
        say("UNKNOWN RESTART")
    elif command == "RECTSTART" and behaviour == "quirky":
        say("UNKNOWN RECTSTART")
    elif command in ("START", "RECTSTART", "RESTART"):
        stones, width = set(), int(text.split(",")[0] or width)
        say("OK")
    elif command == "PLAY":
        stones.add(text)
        say(text)
    elif command in ("BEGIN", "TURN", "DONE"):
        stones.add(text)
        move()
    elif command[0].isdigit():
        stones.add(command.rpartition(",")[0])
    elif command == "END":
        break

"""The figures as Markdown, ready to paste into docs/performance.md."""

import os
import platform
import sqlite3
import subprocess
from importlib.metadata import version


def machine():
    packages = ", ".join(f"{name} {version(name)}" for name in ("eventsourcing", "websockets"))
    print(f"{_processor()}, {os.cpu_count()} cores, {platform.system()}.")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {packages}.")


def table(heads, rows):
    print()
    for cells in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(map(_written, cells)), "|", flush=True)


def compared(label, ours, theirs, *rest):
    """A row of two figures, and the first over the second."""
    return [label, ours, theirs, f"{ours / theirs:.2f}", *rest]


def grown(label, before, after):
    return [label, before, after, f"{after / before:.2f}"]


def _written(cell):
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"


def _processor():
    lines = subprocess.getoutput("lscpu").splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("Model name"))
    return next(names, platform.machine())

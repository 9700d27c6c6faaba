"""Reading a CSV file of 100 columns, at two sizes. Each is read by a process of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.measure import report

READ = """
import os, sys, time
from lab.data.reading import read_table
from tests.benchmarks.measure import megabytes
before, began = megabytes(os.getpid(), "VmRSS"), time.process_time()
read_table(sys.argv[1])
print(time.process_time() - began, megabytes(os.getpid()) - before)
"""


def write(path, rows):
    """95 columns of numbers, one with gaps, and 5 of categories."""
    random = np.random.RandomState(0)
    block = ""
    for i, numbers in enumerate(random.normal(50, 20, (2000, 94)).round(3).tolist()):
        words = random.choice(["north", "south", "east", "west"], 5)
        block += ",".join([*map(str, numbers), str(i) if i % 9 else "NA", *words]) + "\n"
    with path.open("w") as file:
        file.write(",".join(f"x{i}" for i in range(100)) + "\n")
        file.writelines([block] * (rows // 2000))


def run():
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows in (20_000, 200_000):
            write(path, rows)
            output = subprocess.check_output([sys.executable, "-c", READ, path])
            seconds, memory = map(float, output.split())
            report(f"{rows:,} rows of 100 columns, time", seconds, "s")
            report(f"{rows:,} rows of 100 columns, memory", memory, "MB")
            costs.append((seconds, memory))
    report("time at ten times the rows", costs[1][0] / costs[0][0], "x", at_most=13)
    report("memory at ten times the rows", costs[1][1] / costs[0][1], "x", at_most=13)

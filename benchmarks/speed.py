"""Prints the speed tables of docs/performance.md.

Usage: python benchmarks/speed.py PEER_PYTHON [SECTION ...]
The sections are main, kernels, peers, features, interrupts, startup, growth and million.
The default is all of them.
"""

import sys

import features
import growth
import hot_loops
import interrupts
import main_fits
import peers

SECTIONS = {
    "main": lambda: main_fits.rows(sys.argv[1]),
    "kernels": hot_loops.rows,
    "peers": peers.rows,
    "features": features.rows,
    "interrupts": interrupts.rows,
    "startup": growth.startup,
    "growth": growth.tenfold,
    "million": growth.million,
}

for name in sys.argv[2:] or SECTIONS:
    print(f"\n{name}")
    for number, row in enumerate(SECTIONS[name]()):
        print("|", " | ".join(row), "|", flush=True)
        if not number:
            print("|---" * len(row) + "|")

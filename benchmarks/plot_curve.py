"""Draws the table that `docchecker evaluate --curve` wrote.

python benchmarks/plot_curve.py curve.tsv docs/precision-recall.svg
"""

import argparse
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("curve", type=Path)
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    recall, precision = 100 * np.loadtxt(options.curve, unpack=True)
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.plot(recall, precision, label="encoder")
    axes.axhline(precision[-1], color="grey", linestyle=":", label="flagging every case")
    axes.set(xlim=(0, 100), ylim=(0, 100), xlabel="recall (%)", ylabel="precision (%)")
    axes.set_title("Labelled validation changes that no rule flags")
    axes.grid(alpha=0.3)
    axes.legend()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "curve"}):
        figure.savefig(options.picture, metadata={"Date": None})


if __name__ == "__main__":
    main()

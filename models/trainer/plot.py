"""Draws a run's losses."""

from pathlib import Path

from matplotlib.figure import Figure


def write_loss_plot(path: Path, history: list[tuple[float, float, float]]) -> None:
    minutes, training, validation = zip(*history, strict=True)
    figure = Figure(figsize=(6, 3.6), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.plot(minutes, training, "--", color="#7b8496", label="Training text")
    axes.plot(minutes, validation, ".-", color="#2457d6", label="Validation text")
    axes.set(xlabel="Minutes", ylabel="Bits a character (lower is better)")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)

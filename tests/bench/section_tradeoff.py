"""Time against energy, for each quality and solver.

Both are means over the photos. Energy is relative to the best of the other solvers on each photo,
or to the product's best if there are none.
"""

import statistics
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from harness import Options, Table, Unavailable
from section_photos import potts_energy, run_backend, run_solver, stage

QUALITIES = ["fast", "balanced", "best"]


@dataclass(frozen=True)
class Point:
    seconds_per_megapixel: float
    energy: float


def measure(options: Options, photo: Path) -> dict[str, Point]:
    pixels, source, result = stage(options, photo)
    megapixels = pixels.shape[0] * pixels.shape[1] / 1e6

    def point(seconds: float) -> Point:
        return Point(seconds / megapixels, potts_energy(pixels, result, options.boundary_cost))

    points = {name: point(run_solver(options, command, source, result))
              for name, command in options.solvers.items()}
    for backend in options.backends:
        for quality in QUALITIES:
            try:
                figures = run_backend(replace(options, quality=quality), backend, source, result)
            except Unavailable:
                break
            points[f"{figures['backend']} {quality}"] = point(figures["seconds"])
    least = min((points[name].energy for name in options.solvers or points), default=1)
    return {name: replace(it, energy=it.energy / least) for name, it in points.items()}


def plot(options: Options, means: dict[str, Point], file: Path) -> None:
    from matplotlib.figure import Figure  # type: ignore[import]

    figure = Figure(figsize=(6.4, 3.8), dpi=130, layout="constrained")
    axes = figure.subplots()
    for name, point in means.items():
        place = (point.seconds_per_megapixel, point.energy)
        axes.plot(*place, "o", color="dimgray" if name in options.solvers else "crimson")
        axes.annotate(name, place, xytext=(0, 6), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Seconds per megapixel", ylabel="Relative energy")
    axes.margins(0.12)
    axes.grid(alpha=0.3)
    figure.savefig(file)


def run(options: Options) -> Table:
    points: dict[str, list[Point]] = defaultdict(list)
    for photo in options.photos:
        for name, point in measure(options, photo).items():
            points[name].append(point)
    means = {name: Point(statistics.mean(it.seconds_per_megapixel for it in each),
                         statistics.mean(it.energy for it in each))
             for name, each in points.items()}
    if options.plot:
        plot(options, means, options.plot)
    return Table(["Solver", "Seconds per megapixel", "Relative energy", "Worst"],
                 [[name, f"{mean.seconds_per_megapixel:.3f}", f"{mean.energy:.3f}",
                   f"{max(it.energy for it in points[name]):.3f}"] for name, mean in means.items()])

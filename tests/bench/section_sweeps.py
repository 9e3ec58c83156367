"""Sweeps and transfers alone, on a square of three channels."""

from harness import Figures, Options, Table, Unavailable, milliseconds, run_program

SMALL_SIDE, LARGE_SIDE = 128, 2048
# A software renderer slower than this would need many minutes for the large square.
LEAST_SWEEPS_PER_SECOND = 1000


def measure(options: Options, backend: str, side: int) -> Figures:
    return run_program(options.programs / "sweep-bench", {"backend": backend, "side": side})


def backend_row(options: Options, backend: str) -> list[str]:
    side = SMALL_SIDE
    try:
        figures = measure(options, backend, side)
    except Unavailable:
        return [backend, "not available"]
    if figures["sweep_seconds"] * LEAST_SWEEPS_PER_SECOND < 1:
        side = LARGE_SIDE
        figures = measure(options, backend, side)
    row = [backend, str(side), f"{side**2 / figures['sweep_seconds'] / 1e9:.3g}"]
    if backend != "cpu":
        row += [milliseconds(figures[f"{part}_seconds"])
                for part in ("transfer", "open", "first_use")]
    return row


def run(options: Options) -> Table:
    columns = ["Back end", "Side", "Gpixel sweeps/s", "Transfers ms", "Opening ms", "First use ms"]
    return Table(columns, (backend_row(options, name)
                           for name in options.backends if name != "auto"))

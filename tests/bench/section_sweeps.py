"""Sweeps and transfers, on 2048 x 2048 pixels of three channels."""

from harness import Options, Table, Unavailable, milliseconds, run_program

SIDE = 2048


def backend_row(options: Options, backend: str) -> list[str]:
    try:
        figures = run_program(options.programs / "sweep-bench", {"backend": backend, "side": SIDE})
    except Unavailable:
        return [backend, "not available"]
    times = (milliseconds(figures[f"{part}_seconds"]) for part in ("transfer", "open", "first_use"))
    return [backend, f"{SIDE**2 / figures['sweep_seconds'] / 1e9:.2f}", *times]


def run(options: Options) -> Table:
    return Table(["Back end", "Gpixel sweeps/s", "Transfers ms", "Opening ms", "First use ms"],
                 (backend_row(options, name) for name in options.backends if name != "auto"))

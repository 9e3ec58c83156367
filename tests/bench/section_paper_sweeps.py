"""The sweep alone on every back end, in gigapixels per second.

The last column is the fastest one's traffic if each value crossed the memory bus once per sweep.
"""

from collections.abc import Iterator

from harness import Options, Table, Unavailable, run_program

SHAPES = [(256, 3), (1024, 1), (1024, 3), (1024, 16), (2048, 8), (4096, 1), (4096, 3)]
PROCESSORS = {"One thread": ("cpu", 1), "All threads": ("cpu", None),
              "Fragment": ("glsl-fragment", None), "Compute": ("glsl-compute", None),
              "CUDA global": ("cuda", None), "CUDA shared": ("cuda-shared", None),
              "CUDA texture": ("cuda-texture", None)}
# Spares software renderers the large shapes.
LONGEST_SWEEP_SECONDS = 0.15


def rows(options: Options) -> Iterator[list[str]]:
    seconds_per_sample = dict.fromkeys(PROCESSORS, 0.0)
    for side, channels in SHAPES:
        samples = side * side * (channels + 2)
        rates = {}
        for name, (backend, threads) in PROCESSORS.items():
            if seconds_per_sample[name] * samples > LONGEST_SWEEP_SECONDS:
                continue
            settings = {"backend": backend, "side": side, "channels": channels}
            try:
                figures = run_program(options.programs / "sweep-bench", settings, threads=threads)
            except Unavailable:
                continue
            seconds_per_sample[name] = figures["sweep_seconds"] / samples
            rates[name] = side * side / figures["sweep_seconds"] / 1e9
        # Per channel a float in, a float out and a 16-bit datum; then the weight and the toll.
        traffic = max(rates.values(), default=0) * (10 * channels + 2)
        yield [str(side), str(channels),
               *(f"{rates[name]:.3g}" if name in rates else "-" for name in PROCESSORS),
               f"{traffic:.0f}"]


def run(options: Options) -> Table:
    return Table(["Side", "Channels", *PROCESSORS, "GB/s"], rows(options))

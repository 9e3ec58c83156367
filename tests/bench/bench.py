"""Prints the benchmark tables. Each section_*.py beside this file adds one.

A section has a docstring, whose first line is its title, and `run(options: Options) -> Table`.
"""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

from harness import BenchError, Options, find_photos


def section_names() -> list[str]:
    files = Path(__file__).parent.glob("section_*.py")
    return sorted(file.stem.removeprefix("section_") for file in files)


def named_command(text: str) -> tuple[str, str]:
    name, _, command = text.partition("=")
    if "{input}" not in command or "{output}" not in command:
        raise argparse.ArgumentTypeError("expected NAME=COMMAND, with {input} and {output} in it")
    return name, command


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Prints the benchmark tables as Markdown.")
    parser.add_argument("--programs", type=Path, default=Path("build"), metavar="FOLDER",
                        help="where partition-bench and sweep-bench are")
    parser.add_argument("--photos", type=Path, metavar="FOLDER",
                        help="PNG and JPEG files to use in place of Debian's")
    parser.add_argument("--section", action="append", choices=section_names(),
                        help="a table to print; by default, all")
    parser.add_argument("--backend", action="append",
                        help="a back end to time; by default, the CPU and both GLSL back ends")
    parser.add_argument("--solver", action="append", type=named_command, default=[],
                        metavar="NAME=COMMAND",
                        help="another solver: a command with {input}, {output} and {lambda}; a "
                        "last line of JSON with 'seconds' replaces its wall-clock time")
    parser.add_argument("--lambda", type=float, default=0.25, dest="boundary_cost")
    parser.add_argument("--quality", default="balanced")
    parser.add_argument("--repeat", type=int, default=3, help="warm runs per figure")
    parser.add_argument("--plot", type=Path, metavar="FILE",
                        help="also draws the tradeoff table there, as SVG or PNG")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(
            programs=arguments.programs,
            scratch=Path(scratch),
            photos=find_photos(arguments.photos),
            backends=arguments.backend or ["cpu", "glsl-fragment", "glsl-compute"],
            solvers=dict(arguments.solver),
            boundary_cost=arguments.boundary_cost,
            quality=arguments.quality,
            repeat=arguments.repeat,
            plot=arguments.plot,
        )
        print(f"{len(os.sched_getaffinity(0))} cores, lambda {options.boundary_cost:g}, "
              f"quality {options.quality}")
        for name in arguments.section or section_names():
            section = importlib.import_module(f"section_{name}")
            print(f"\n## {str(section.__doc__).splitlines()[0].rstrip('.')}\n")
            section.run(options).print()


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"bench: {error}")

"""Entry point inside GIMP's Python interpreter."""

import os
import sys

import pytest


class Tap:
    """Prints a line per case, with the reason under each failure."""

    def pytest_report_teststatus(self, report):
        """Drops pytest's own dots."""
        return report.outcome, "", ""

    def pytest_runtest_logreport(self, report):
        if report.failed or report.skipped or report.when == "call":
            self.write(report)

    def pytest_collectreport(self, report):
        if report.failed:
            self.write(report)

    @staticmethod
    def write(report):
        verdict = "not ok" if report.failed else "ok"
        lines = [f"{verdict} - {report.nodeid}{' # SKIP' if report.skipped else ''}"]
        lines += [f"# {line}" for line in report.longreprtext.splitlines()]
        print("\n".join(lines), flush=True)


def main():
    options = ["-p", "no:cacheprovider", "-qq", "--no-summary", "--tb=short", "--capture=no"]
    status = pytest.main(options + os.environ["MDL_CASES"].splitlines(), plugins=[Tap()])
    sys.stdout.flush()
    if status != pytest.ExitCode.OK:
        raise RuntimeError(f"pytest ended with {status!r}")

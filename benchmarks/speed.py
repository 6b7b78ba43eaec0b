"""Time every stage and interface beside the baseline. Run it on an idle Linux machine."""

import importlib
from functools import partial

from PIL import Image

from benchmarks.bench import Bench, arguments, median_ms

_SUITES = ("library", "commands", "set", "waldo", "logos", "live")
"""Modules of this package, each with `timings`."""


def main() -> None:
    parser = arguments("speed", __doc__)
    parser.add_argument("--only", nargs="+", choices=_SUITES, default=_SUITES, help="default: all suites")
    args = parser.parse_args()
    bench = Bench(args.data, args.runs)
    card = Image.fromarray(bench.pictures.cards[0]).resize((bench.baseline.SIDE,) * 2)
    baseline_ms = median_ms(partial(bench.baseline.nearest, card, bench.baseline.load_catalog()), 15)
    print("| Work | ms | In B | Remark |\n|---|--:|--:|---|")
    print(f"| B: the baseline matches one card, with no detection | {baseline_ms:.1f} | 1 | |")
    for suite in args.only:
        for work, ms, remark in importlib.import_module(f"benchmarks.{suite}").timings(bench):
            print(f"| {work} | {ms:,.2f} | {ms / baseline_ms:.3f} | {remark} |", flush=True)


if __name__ == "__main__":
    main()

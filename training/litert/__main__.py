"""Export the card models to LiteRT, float and int8, and compare their results with ONNX Runtime's."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from scanner import InputError, Scanner, paths
from scanner.vision.arrays import Pixels
from scanner.vision.model import Model
from training.litert.check import gaps
from training.litert.conversion import LiteModel, to_float, to_int8
from training.litert.samples import inputs_from, spoilt

_FLOAT_MODELS = Path(__file__).parents[1] / "float"
_CALIBRATION_PICTURES = 200
_COARSEST_STRIDE = 64


def export(name: str, pictures: list[Pixels], folder: Path) -> None:
    float_file = folder / f"{name}.tflite"
    float_file.write_bytes(to_float(_FLOAT_MODELS / f"{name}.onnx", pictures[0]))
    (folder / f"{name}.int8.tflite").write_bytes(to_int8(float_file, spoilt(pictures, _CALIBRATION_PICTURES)))


def check(name: str, pictures: list[Pixels], folder: Path) -> bool:
    """Prints a row for each figure, and says whether all are within their limits."""
    reference, is_close = Model(_FLOAT_MODELS / f"{name}.onnx"), True
    nets = LiteModel(folder / f"{name}.tflite"), LiteModel(folder / f"{name}.int8.tflite")
    for in_float, in_int8 in zip(*(gaps(name, net, reference, pictures) for net in nets), strict=True):
        cells = [in_float.what, f"{len(in_int8.sizes):,}"]
        for sizes, limit in ((in_float.sizes, in_float.float_limit), (in_int8.sizes, in_int8.int8_limit)):
            is_within = len(sizes) > 0 and bool(sizes.mean() <= limit)
            cells += [f"{sizes.mean():.2f}" + ("" if is_within else f", OVER {limit}"), f"{sizes.max(initial=0):.2f}"]
            is_close &= is_within
        print(f"| {' | '.join(cells)} |")
    return is_close


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.litert", description=__doc__)
    add = parser.add_argument
    add("--output", type=Path, default=Path("build/litert"), metavar="DIR", help="default: %(default)s")
    add("--photos", type=Path, default=paths.DEMO, metavar="DIR", help="to calibrate int8 on (default: the demo deck)")
    add("--check-on", type=Path, metavar="DIR", help="photos to compare the results on (default: the same)")
    add("--frame", type=int, nargs=2, default=(320, 192), metavar=("W", "H"), help="the detector's input (320 192)")
    args = parser.parse_args(arguments)
    if any(side <= 0 or side % _COARSEST_STRIDE for side in args.frame):
        parser.error(f"the frame's sides must be multiples of {_COARSEST_STRIDE}")

    scanner = Scanner()
    for_calibration = inputs_from(args.photos, scanner, args.frame)
    for_check = inputs_from(args.check_on, scanner, args.frame) if args.check_on else for_calibration
    args.output.mkdir(parents=True, exist_ok=True)
    for name, pictures in for_calibration.items():
        export(name, pictures, args.output)
    print(f"The models are in {args.output}. Against the float ONNX files:\n")
    print("| Difference in | Cases | Float, mean | Worst | int8, mean | Worst |\n|---|--:|--:|--:|--:|--:|")
    passed = [check(name, pictures, args.output) for name, pictures in for_check.items()]
    return int(not all(passed))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (InputError, OSError) as error:
        sys.exit(str(error))

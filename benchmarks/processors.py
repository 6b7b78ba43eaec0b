"""How far the int8 hasher's bits are from the float model's, and from its own on another processor.

Needs only NumPy and ONNX Runtime, and so runs as a script on any board or emulator.
"""

import argparse
import os
import platform
from pathlib import Path

import numpy as np

_ROOT = Path(__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python benchmarks/processors.py", description=__doc__)
    parser.add_argument("cards", type=Path, help="a .npy of uint8 (cards, 128, 96, RGB)")
    parser.add_argument("bits", type=Path, help="a .npy that the first run writes, and later ones compare with")
    args = parser.parse_args()
    cards = np.load(args.cards)
    if not args.bits.exists():
        np.save(args.bits, [_bits(_ROOT / folder / "hasher.onnx", cards) for folder in ("assets", "training/float")])
    ours = _bits(_ROOT / "assets" / "hasher.onnx", cards)
    for name, theirs in zip(("int8", "float"), np.load(args.bits), strict=True):
        flips = (ours != theirs).sum(1)
        print(f"{platform.machine()} against the first run's {name}: mean {flips.mean():.2f}, most {flips.max()}")


def _bits(model: Path, cards: np.ndarray) -> np.ndarray:
    # As a script, this runs without the package that would set it.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    session = onnxruntime.InferenceSession(model)
    return np.concatenate([session.run(None, {"pictures": card[None]})[0] for card in cards]) > 0


if __name__ == "__main__":
    main()

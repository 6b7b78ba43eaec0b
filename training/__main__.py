"""Train a model, or resume its training, and export it."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

import cv2
import torch

from scanner.errors import InputError
from training import tasks
from training.export import export, typical_pictures
from training.loop import train
from training.pictures import Pictures
from training.quantise import quantise
from training.task import Task


def _task_class(name: str) -> type[Task]:
    members = vars(importlib.import_module(f"training.tasks.{name}")).values()
    return next(
        one
        for one in members
        if isinstance(one, type) and issubclass(one, Task) and one is not Task and one.name == name
    )


def main() -> None:
    models = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    models.add_argument("model", choices=[module.name for module in pkgutil.iter_modules(tasks.__path__)])
    models.add_argument("options", nargs=argparse.REMAINDER, help="MODEL --help lists them")
    chosen = models.parse_args()
    task_class = _task_class(chosen.model)
    parser = argparse.ArgumentParser(prog=f"{models.prog} {chosen.model}")
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="for checkpoints and decoded pictures")
    parser.add_argument("--output", type=Path, default=Path("assets"), help="the folder for the ONNX file")
    parser.add_argument("--float-output", type=Path, default=Path("training/float"), help="for an int8 model's source")
    parser.add_argument("--steps", type=int, help="default: as many as the shipped model had")
    parser.add_argument("--seed", type=int, default=0)
    task_class.add_arguments(parser)
    args = parser.parse_args(chosen.options)

    # One process a core, each making its own samples, is the quickest way to use a CPU.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    for folder in (args.runs, args.output):
        folder.mkdir(parents=True, exist_ok=True)
    task = task_class.from_arguments(args)
    pictures = Pictures(args.data, args.runs / "cache")
    train(task, pictures, args.runs / f"{task.name}.pt", args.steps or task.steps, args.seed)
    file = args.output / f"{task.name}.onnx"
    if task.int8:
        args.float_output.mkdir(parents=True, exist_ok=True)
        export(task, args.float_output / file.name)
        quantise(args.float_output / file.name, file, typical_pictures(task, pictures))
    else:
        export(task, file)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))

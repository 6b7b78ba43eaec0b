"""Train a model, or resume its training, and export it."""

import argparse
from pathlib import Path

import cv2
import torch

from training.export import export
from training.loop import train
from training.pictures import Pictures
from training.task import Task
from training.tasks.detector import Detector
from training.tasks.hasher import Hasher
from training.tasks.refiner import Refiner

TASKS: dict[str, type[Task]] = {task.name: task for task in (Detector, Refiner, Hasher)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("model", choices=TASKS)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="for checkpoints and decoded pictures")
    parser.add_argument("--output", type=Path, default=Path("assets"), help="the folder for the ONNX file")
    parser.add_argument("--steps", type=int, help="default: as many as the shipped model had")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    # One process a core, each making its own samples, is the quickest way to use a CPU.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    for folder in (args.runs, args.output):
        folder.mkdir(parents=True, exist_ok=True)
    task = TASKS[args.model]()
    pictures = Pictures(args.data, args.runs / "cache")
    train(task, pictures, args.runs / f"{task.name}.pt", args.steps or task.steps, args.seed)
    export(task, args.output / f"{task.name}.onnx")


if __name__ == "__main__":
    main()

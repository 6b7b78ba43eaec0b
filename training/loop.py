"""The one training loop. A run that is stopped and resumed ends with the same weights as one that isn't."""

import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from scanner.errors import InputError
from scanner.files import replacing
from training.optimiser import HAS_BFLOAT16, Optimiser
from training.pictures import Pictures
from training.synthesis.studio import Studio
from training.task import Task

_SAVE_EVERY = 100
_WARM_UP_STEPS = 50
_COOL_DOWN_SHARE = 0.5


def _as_float32(_net: nn.Module, _inputs: object, outputs: Tensor | tuple[Tensor, ...]) -> object:
    return outputs.float() if isinstance(outputs, Tensor) else tuple(output.float() for output in outputs)


def train(task: Task, pictures: Pictures, checkpoint: Path, steps: int, seed: int) -> None:
    net = task.net.to(memory_format=torch.channels_last)
    optimiser = Optimiser(net)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if (saved.get("lesson", ""), saved.get("seed", seed)) != (task.lesson(), seed):
            raise InputError(f"{checkpoint}: is of a run with other labels or options; delete it, or change --runs")
        net.load_state_dict(saved["net"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
        print(f"{checkpoint} has {done} of {steps} steps; delete it to start afresh", flush=True)
    history: dict[str, list[float]] = defaultdict(list)
    started = time.monotonic()
    for step in range(done + 1, steps + 1):
        with torch.autocast("cpu", enabled=HAS_BFLOAT16), net.register_forward_hook(_as_float32):
            losses = task.losses(Studio(pictures, np.random.default_rng([seed, step])))
        net.zero_grad()
        torch.autograd.backward(list(losses.values()))
        ramp = min(step / _WARM_UP_STEPS, 1, (steps + 1 - step) / (steps * _COOL_DOWN_SHARE))
        optimiser.step(ramp * task.pace(step))
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step % _SAVE_EVERY == 0 or step == steps:
            run = {"step": step, "seed": seed, "lesson": task.lesson()}
            with replacing(checkpoint) as partial:
                torch.save({"net": net.state_dict(), "optimiser": optimiser.state_dict(), **run}, partial)
            means = "  ".join(f"{name} {np.mean(values):.4f}" for name, values in history.items())
            print(f"{task.name} {step}/{steps}  {means}  {time.monotonic() - started:.0f} s", flush=True)
            history.clear()

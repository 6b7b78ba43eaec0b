"""Muon for convolutions, AdamW for the rest. torch's own Muon takes only matrices, and needs fast bfloat16."""

import torch
from torch import Tensor, nn

HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""Where the processor has it, it doubles the speed. Elsewhere it is emulated, and far slower than float32."""
_CONV_RATE = 0.02
_OTHER_RATE = 0.003
_MOMENTUM = 0.9
_DECAY = 0.03
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


def _orthogonalised(update: Tensor) -> Tensor:
    rows = update.flatten(1)
    rows = rows / (rows.norm() + 1e-7)
    rows = rows.bfloat16() if HAS_BFLOAT16 else rows
    a, b, c = _NEWTON_SCHULZ
    for _ in range(4):
        gram = rows @ rows.T
        rows = torch.addmm(rows, torch.addmm(gram, gram, gram, beta=b, alpha=c), rows, beta=a)
    return rows.view(update.shape)


def _is_full_kernel(weight: Tensor) -> bool:
    return weight.shape[2:] == (3, 3) and weight.shape[1] > 1


class Optimiser:
    def __init__(self, net: nn.Module) -> None:
        weights = [weight for weight in net.parameters() if weight.requires_grad]
        self._kernels = [weight for weight in weights if _is_full_kernel(weight)]
        self._momenta = [torch.zeros_like(kernel) for kernel in self._kernels]
        others = [weight for weight in weights if not _is_full_kernel(weight)]
        self._adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def step(self, pace: float) -> None:
        """Apply the gradients at this share of the full learning rate."""
        self._adam.param_groups[0]["lr"] = pace * _OTHER_RATE
        self._adam.step()
        rate = pace * _CONV_RATE
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 1 - _MOMENTUM)
            update = _orthogonalised(kernel.grad.lerp(momentum, _MOMENTUM))
            kernel.data.mul_(1 - rate * _DECAY).sub_(update, alpha=rate)

    def state_dict(self) -> dict[str, object]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def load_state_dict(self, state: dict[str, object]) -> None:
        assert isinstance(state["momenta"], list) and isinstance(state["adam"], dict)
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])

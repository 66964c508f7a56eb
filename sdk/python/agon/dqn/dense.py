"""A network of dense layers. `DenseNetwork` in sdk/learn/network.hpp runs it too."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import relu


class DenseNetwork(nn.Module):
    """Maps each row of inputs to one number. Inputs are standardised by the rows of `sample`."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, sample: Tensor, widths: list[int]) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("deviation", sample.std(0) + 0.05)
        sizes = pairwise([sample.shape[1], *widths])
        self.layers = nn.ModuleList(nn.Linear(before, after) for before, after in sizes)
        self.head = nn.Linear(widths[-1], 1)

    def forward(self, inputs: Tensor) -> Tensor:
        first, *rest = self.layers
        # Standardising the first layer's weights is far cheaper than standardising many inputs.
        weight = first.get_parameter("weight") / self.deviation
        bias = first.get_parameter("bias") - weight @ self.mean
        values = relu(torch.addmm(bias, inputs.to(weight), weight.T))
        for layer in rest:
            values = relu(layer(values))
        outputs: Tensor = self.head(values)
        return outputs[:, 0]

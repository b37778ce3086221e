"""VADLP's attention over its representations."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits


class AttentionFusion(nn.Module):
    """Weigh the views of a row by attention, concatenate them, and classify with one layer.

    A row is `n_blocks` blocks of equal width. Each of the `encoders` comes with the number of the
    block that it turns into a view of `width` columns. Without any, each block is a view.
    """

    def __init__(
        self,
        n_blocks: int,
        width: int,
        hidden_size: int,
        dropout: float,
        attention: bool,
        normalize: bool,
        encoders: Sequence[tuple[Any, int]] = (),
    ) -> None:
        super().__init__()
        self.n_blocks, self.attention = n_blocks, attention
        self.encoders = nn.ModuleList(encoder for encoder, _ in encoders)
        self.blocks = [block for _, block in encoders]
        n_features = width * (len(encoders) or n_blocks)
        self.normalise = nn.BatchNorm1d(n_features) if normalize else nn.Identity()
        self.project = nn.Linear(width, hidden_size)
        self.context = nn.Linear(hidden_size, 1, bias=False)
        # One logit is a softmax over two classes.
        self.classify = nn.Sequential(nn.Flatten(), nn.Dropout(dropout), nn.Linear(n_features, 1))
        self.width = width

    def views(self, blocks: Sequence[Tensor]) -> Tensor:
        """Return rows x views x width."""
        if self.blocks:
            pairs = zip(self.encoders, self.blocks, strict=True)
            blocks = [encoder.encode(blocks[block]) for encoder, block in pairs]  # type: ignore[operator]
        flat = torch.cat(tuple(blocks), dim=1)
        if self.training and len(flat) == 1:  # batch statistics need two rows
            return self.normalise(flat.repeat(2, 1))[:1].unflatten(1, (-1, self.width))
        return self.normalise(flat).unflatten(1, (-1, self.width))

    def weigh(self, views: Tensor) -> Tensor:
        """Return each view's weight in each row."""
        if not self.attention:
            return views.new_zeros(views.shape[:2]).softmax(dim=1)
        return self.context(self.project(views).tanh()).squeeze(2).softmax(dim=1)

    def logits(self, blocks: Sequence[Tensor]) -> Tensor:
        """Score rows that are given block by block."""
        views = self.views(blocks)
        return self.classify(views * self.weigh(views).unsqueeze(2)).squeeze(1)

    def attention_weights(self, X: Tensor) -> Tensor:
        """Return each view's weight in each row of `X`."""
        return self.weigh(self.views(X.chunk(self.n_blocks, dim=1)))

    def forward(self, X: Tensor) -> Tensor:
        """Return one logit a row."""
        return self.logits(X.chunk(self.n_blocks, dim=1))

    def loss(self, output: Tensor, X: Tensor, y: Tensor) -> Tensor:
        """Return the cross-entropy."""
        return binary_cross_entropy_with_logits(output, y)


class IndexedPairs(nn.Module):
    """Scores pairs by their nodes' numbers, so that no matrix of all pairs is ever built.

    For each block of `fusion`, `tables` has the rows of the lncRNAs and those of the diseases.
    """

    def __init__(self, fusion: AttentionFusion, tables: Sequence[tuple[Any, Any]]) -> None:
        super().__init__()
        self.fusion = fusion
        self.n_lncrnas = len(tables[0][0])
        self.tables = nn.ParameterList(
            torch.cat([torch.tensor(table, dtype=torch.float32) for table in pair])
            for pair in tables
        )

    def forward(self, rows: Tensor, cols: Tensor) -> Tensor:
        """Return the logits of the pairs at `rows` and `cols`."""
        nodes = torch.stack([rows, cols + self.n_lncrnas], dim=1).flatten()
        return self.fusion.logits(
            [table.index_select(0, nodes).view(len(rows), -1) for table in self.tables]
        )

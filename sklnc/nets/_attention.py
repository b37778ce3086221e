"""VADLP's attention over its representations."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits


class AttentionFusion(nn.Module):
    """Weigh the views of a row by attention, concatenate them, and classify with one layer.

    Parameters
    ----------
    n_blocks : int
        A row is this many blocks of equal width.
    width : int
        The width of a view.
    hidden_size : int
        The width of the attention's hidden layer.
    dropout : float
        Before the linear layer.
    attention : bool
        False gives all views the same weight.
    normalize : bool
        Batch-normalise the views.
    encoders : sequence of (module, int), optional
        Autoencoders, each with the block that it reads. They go on learning here. Without any,
        each block is a view.

    Attributes
    ----------
    project, context : Linear
        The two layers of the attention.
    classify : Sequential
        From the weighted views to one logit.

    See Also
    --------
    sklnc.estimators.AttentionFusionClassifier : Trains it.

    Examples
    --------
    >>> fusion = AttentionFusion(2, 3, 4, dropout=0, attention=False, normalize=False)
    >>> fusion.attention_weights(torch.ones(1, 6)).tolist()
    [[0.5, 0.5]]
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
        relevance = self.context(self.project(views).tanh()).squeeze(2)
        return (relevance * self.attention).softmax(dim=1)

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

    Parameters
    ----------
    fusion : AttentionFusion
        The network that scores.
    tables : sequence of (ndarray, ndarray)
        For each of its blocks, the rows of the lncRNAs and those of the diseases.

    Attributes
    ----------
    n_lncrnas : int
        The row of each joined table at which the diseases begin.

    See Also
    --------
    sklnc.estimators.VADLPClassifier : Predicts through it.

    Examples
    --------
    >>> fusion = AttentionFusion(1, 2, 4, dropout=0, attention=True, normalize=False)
    >>> scorer = IndexedPairs(fusion, [([[1.0], [2.0]], [[5.0]])])
    >>> by_number = scorer(torch.tensor([1]), torch.tensor([0]))
    >>> torch.allclose(by_number, fusion(torch.tensor([[2.0, 5.0]])))
    True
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

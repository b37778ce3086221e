"""VADLP's node attributes."""

from sklnc._docs import fill_doc
from sklnc.graph import Graph, SideInfo
from sklnc.transformers._three_layers import ThreeLayerTransformer
from sklnc.transformers.base import NodeRows, Similarity


@fill_doc
class NodeAttributeEmbedder(ThreeLayerTransformer):
    """The edges of a pair's two nodes in the graph of lncRNAs, miRNAs and diseases.

    A pair is a 2 x N matrix, flattened. Row one is the lncRNA's similarity to each lncRNA, its
    miRNAs and its links. Row two is the disease's links, its miRNAs and its similarity to each
    disease. `fit_transform` cross-fits. N may be at most 5,000.

    Parameters
    ----------
    {layer_similarities}
    {side_info}
    {masks}

    Attributes
    ----------
    {fitted_transformer}

    See Also
    --------
    RandomWalkTopology : Walks in the same graph.
    ConvAutoencoder : Compresses these rows.

    Examples
    --------
    >>> X = [("LNC-A", "rot"), ("LNC-B", "rot"), ("LNC-B", "wilt"), ("LNC-C", "wilt")]
    >>> embedder = NodeAttributeEmbedder().fit(X, [1, 1, 1, 1])
    >>> embedder.transform([("LNC-A", "wilt")]).reshape(2, -1).astype(float).round(2)
    array([[1.  , 0.67, 0.  , 1.  , 0.  ],
           [0.  , 1.  , 1.  , 0.  , 1.  ]])
    """

    _order = ("lncrna", "mirna", "disease")
    _prefix = "edge"

    def __init__(
        self,
        *,
        lncrna_similarity: Similarity | None = None,
        disease_similarity: Similarity | None = None,
        side_info: SideInfo | None = None,
        holdout: str = "mixed",
        n_folds: int = 5,
        mask_seed: int = 0,
    ) -> None:
        super().__init__(side_info=side_info, holdout=holdout, n_folds=n_folds, mask_seed=mask_seed)
        self.lncrna_similarity = lncrna_similarity
        self.disease_similarity = disease_similarity

    def _featurizer(self, graph: Graph) -> NodeRows:
        return NodeRows(*self._edges(graph))

"""VADLP as one estimator."""

from collections.abc import Sequence
from typing import Any, Self

from scipy.special import expit
from sklearn.pipeline import FeatureUnion, Pipeline

from sklnc._base import Default
from sklnc._docs import fill_doc
from sklnc._training import on_device
from sklnc._utils import Array, Seed
from sklnc.estimators._attention import AttentionFusionClassifier
from sklnc.estimators._pair import PublishedModel
from sklnc.graph import Pairs, SideInfo
from sklnc.transformers import (
    ConvAutoencoder,
    NodeAttributeEmbedder,
    RandomWalkTopology,
    VariationalAutoencoder,
)

# The paper gives no epochs. At its rate, the networks need many more steps than the defaults take.
_PUBLISHED_ENCODER = {"final_relu": True, "learning_rate": 1e-4, "max_epochs": 30, "batch_size": 32}
_PUBLISHED = {
    "fine_tune": False,
    "holdouts": None,
    "features__topology__normalize": False,
    **{f"autoencoder__{name}": value for name, value in _PUBLISHED_ENCODER.items()},
    **{f"variational_autoencoder__{name}": value for name, value in _PUBLISHED_ENCODER.items()},
    "classifier__normalize": False,
    "classifier__learning_rate": 1e-4,
    "classifier__anneal": False,
    "classifier__weight_decay": 0.0,
    "classifier__max_epochs": 100,
    "classifier__batch_size": 32,
}


@fill_doc
class VADLPClassifier(PublishedModel):
    """VADLP: three learnt views of a pair in the three-layer graph, fused by attention.

    The views are a `ConvAutoencoder` of `RandomWalkTopology`, and a `ConvAutoencoder` and a
    `VariationalAutoencoder` of `NodeAttributeEmbedder`. The graph may have at most 5,000 nodes.

    Parameters
    ----------
    side_info : SideInfo, optional
        The miRNA tables are read, and the disease similarity or else the hierarchy.
    use_topology : bool, default=True
        Encode the walks. This and the next three are the paper's four ablations.
    use_attributes : bool, default=True
        Encode the attributes with the plain autoencoder.
    use_vae : bool, default=True
        Encode the attributes with the variational one.
    use_attention : bool, default=True
        False gives all views the same weight.
    restart_probability : float, default=0.8
        The chance at each step that a walk returns to its start.
    fine_tune : bool, default=True
        Let the encoders go on learning under the classifier's loss. With False, or with a
        classifier other than `AttentionFusionClassifier`, their codes are frozen.
    features : FeatureUnion, optional
        What the encoders read, under the names "topology" and "attributes". By default
        `RandomWalkTopology` and `NodeAttributeEmbedder`, built from the parameters above. A grid
        reaches into it, as in ``features__topology__normalize``, and that overrides them.
    autoencoder : transformer, optional
        Encodes the walks, and the attributes. By default `ConvAutoencoder`.
    variational_autoencoder : transformer, optional
        Encodes the attributes again. By default `VariationalAutoencoder`.
    classifier : classifier, optional
        By default `AttentionFusionClassifier`, whose views and encoders are set here. With
        `fine_tune`, the default autoencoders train for 1 epoch and the default classifier for 6.
    {negatives}
    {holdouts}
    {seed_of_parts}
    {device}

    Attributes
    ----------
    {fitted_parts}
    {classes_}

    See Also
    --------
    AttentionFusionClassifier : Its last step.
    CNNLDAClassifier : An earlier network on the same attributes.
    GraphBoostClassifier : Takes far larger data.

    References
    ----------
    Sheng et al., Briefings in Bioinformatics 22(3), 2021.

    Examples
    --------
    >>> from sklnc.datasets import make_dataset
    >>> X, y = make_dataset(12, 8, 30).pairs()
    >>> model = VADLPClassifier(holdouts=["pair"], random_state=0)
    >>> model = model.set_params(classifier__max_epochs=1).fit(X, y)
    >>> model.attention_weights(X[:5]).shape
    (5, 3)
    """

    def __init__(
        self,
        *,
        side_info: SideInfo | None = None,
        use_topology: bool = True,
        use_attributes: bool = True,
        use_vae: bool = True,
        use_attention: bool = True,
        restart_probability: float = 0.8,
        fine_tune: bool = True,
        features: Any = None,
        autoencoder: Any = None,
        variational_autoencoder: Any = None,
        classifier: Any = None,
        negatives: float | None = 1.0,
        holdouts: Sequence[str] | None = ("pair", "mixed"),
        device: str = "auto",
        random_state: Seed = None,
    ) -> None:
        self.side_info = side_info
        self.use_topology = use_topology
        self.use_attributes = use_attributes
        self.use_vae = use_vae
        self.use_attention = use_attention
        self.restart_probability = restart_probability
        self.fine_tune = fine_tune
        self.features = features
        self.autoencoder = autoencoder
        self.variational_autoencoder = variational_autoencoder
        self.classifier = classifier
        self.negatives = negatives
        self.holdouts = holdouts
        self.device = device
        self.random_state = random_state

    @classmethod
    @fill_doc
    def as_published(
        cls, side_info: SideInfo | None = None, *, random_state: Seed = None, **params: Any
    ) -> Self:
        """Return the model with the settings that the paper states, but leak-free.

        That is walks as they settle, decoders that end in a ReLU, frozen codes, and plain Adam at
        0.0001, with neither weight decay nor batch normalisation. Each training row appears once,
        cross-fitted. The paper gives no epochs, and its layer sizes are in a figure that we lack.

        Parameters
        ----------
        {side_info}
        {seed_of_parts}
        **params
            Further parameters, as for `set_params`.

        Returns
        -------
        VADLPClassifier

        Examples
        --------
        >>> VADLPClassifier.as_published().get_params()["classifier__learning_rate"]
        0.0001
        """
        model = cls(side_info=side_info, random_state=random_state)
        return model.set_params(**_PUBLISHED).set_params(**params)

    def parts(self) -> tuple[Any, Any]:
        """Return the unfitted features and classifier, assembled from the public parts."""
        inputs = dict(getattr(self._on_device("features"), "transformer_list", ()))
        if inputs.keys() != {"topology", "attributes"}:
            raise ValueError("features must be a FeatureUnion of 'topology' and 'attributes'.")
        views = {
            name: (source, self._on_device(encoder))
            for name, source, encoder, used in (
                ("topology", "topology", "autoencoder", self.use_topology),
                ("attributes", "attributes", "autoencoder", self.use_attributes),
                ("distribution", "attributes", "variational_autoencoder", self.use_vae),
            )
            if used
        }
        if not views:
            raise ValueError("One of use_topology, use_attributes and use_vae must be True.")
        classifier = self._on_device("classifier")
        if isinstance(classifier, AttentionFusionClassifier):
            attention = self.use_attention and classifier.attention
            classifier.set_params(n_views=len(views), attention=attention, encoders=None)
            if self.fine_tune:
                sources = list(dict.fromkeys(source for source, _ in views.values()))
                encoders = [(encoder, sources.index(source)) for source, encoder in views.values()]
                classifier.set_params(n_views=len(sources), encoders=encoders)
                return FeatureUnion([(source, inputs[source]) for source in sources]), classifier
        elif not self.use_attention:
            raise ValueError("use_attention=False does nothing with a classifier that has none.")
        branches = [
            (name, Pipeline([("pairs", inputs[source]), ("encoder", encoder)]))
            for name, (source, encoder) in views.items()
        ]
        return FeatureUnion(branches), classifier

    def attention_weights(self, X: Any) -> Array:
        """Return, for each pair, the weight of each view in use: topology, attributes, VAE."""
        return self._in_chunks(
            X, lambda pairs: self.classifier_.attention_weights(self._features(pairs))
        )

    def _default_parts(self) -> dict[str, Any]:
        topology = RandomWalkTopology(self.restart_probability, side_info=self.side_info)
        attributes = NodeAttributeEmbedder(side_info=self.side_info)
        parts: dict[str, Any] = {
            "features": FeatureUnion([("topology", topology), ("attributes", attributes)]),
            "autoencoder": ConvAutoencoder(),
            "variational_autoencoder": VariationalAutoencoder(),
            "classifier": AttentionFusionClassifier(),
        }
        if self.fine_tune and isinstance(
            self.classifier, AttentionFusionClassifier | Default | None
        ):
            # Encoders that go on learning need only a short start, and make each epoch dearer.
            for name in ("autoencoder", "variational_autoencoder"):
                parts[name].set_params(max_epochs=1, patience=None, learning_rate=0.003)
            parts["classifier"].set_params(max_epochs=6, learning_rate=0.005)
        return parts

    def _on_device(self, name: str) -> Any:
        return on_device(self._part(name), self.device)

    def _chunk_size(self) -> int:
        return 2**20 if self._scores_by_index else 1024 * 8

    @property
    def _scores_by_index(self) -> bool:
        return bool(getattr(self.classifier_, "encoders_", None)) and all(
            isinstance(transformer, RandomWalkTopology | NodeAttributeEmbedder)
            for _, transformer in self.features_.transformer_list
        )

    def _score(self, pairs: Pairs) -> Array:
        """Hand the network each node's rows once, and let it gather small batches of pairs."""
        if not self._scores_by_index:
            return super()._score(pairs)
        from sklnc import nets

        tables = []
        for _, transformer in self.features_.transformer_list:
            features, rows, cols = transformer.locate(pairs)
            tables.append((features.lncrnas, features.diseases))
        scorer = nets.IndexedPairs(self.classifier_.module_, tables)
        return expit(self.classifier_._apply(scorer, "forward", rows, cols).astype(float))

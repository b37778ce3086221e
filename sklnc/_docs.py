"""The entries that several docstrings share, written once."""

import inspect
import re
from textwrap import indent
from typing import Any, TypeVar

Documented = TypeVar("Documented")

#: A line of a docstring that holds only the name of some entries, in braces.
PLACEHOLDER = re.compile(r"^( *)\{(\w+)\}$", re.MULTILINE)
_HEADING = re.compile(r"^(\w+) : (.+)$", re.MULTILINE)


def fill_doc(target: Documented) -> Documented:
    """Replace each placeholder in a docstring with its entries, and their signature's defaults."""
    if target.__doc__:  # `python -OO` leaves none
        parameters = inspect.signature(target).parameters  # type: ignore[arg-type]

        def with_default(heading: re.Match[str]) -> str:
            default = getattr(parameters.get(heading[1]), "default", inspect.Parameter.empty)
            return heading[0] + _describe_default(default, heading[2])

        def entries(line: re.Match[str]) -> str:
            return indent(_HEADING.sub(with_default, _ENTRIES[line[2]].strip()), line[1])

        target.__doc__ = PLACEHOLDER.sub(entries, target.__doc__)
    return target


def _describe_default(default: Any, kind: str) -> str:
    if default is inspect.Parameter.empty:
        return ""
    if default in (None, ()) and "None" not in kind:
        return ", optional"
    return f", default={default!r}".replace("'", '"')


_ENTRIES = {
    # Transformers
    "side_info": """
side_info : SideInfo
    What is known about the nodes besides the links.
""",
    "masks": """
holdout : {"mixed", "pair", "lncrna", "disease", "both"}
    What a mask hides along with a training row: a fold of pairs, or every link of a fold of
    lncRNAs, of diseases, or of both. Hide what will be hidden at prediction time; "mixed" gives
    each row one of the four.
n_folds : int
    The number of folds that the masks cut.
mask_seed : int
    Chooses the masks. It is apart from `random_state` so that all members of a `FeatureUnion`
    mask a row alike.
""",
    "side": """
side : {"lncrna", "disease"}
    The nodes to compare. A parent transformer chooses for itself.
""",
    "layer_similarities": """
lncrna_similarity : similarity builder
    By default `FunctionalSimilarity` on `disease_similarity`.
disease_similarity : similarity builder
    By default the supplied matrix, or else Wang's semantic similarity.
""",
    "evidence": """
evidence : DataFrame
    One row a report, with ``lncrna``, ``disease`` and optionally ``pmid``, ``year`` and
    ``weight``, as in `Dataset.evidence`.
    Only reports of training links are read, up to the year in which the last
    of those links was found, and a mask hides them with their link. A paper counts for at most
    thirty times as many links as the median paper has.
""",
    "fitted_transformer": """
graph_ : Graph
    The frozen nodes and the training links.
n_features_out_ : int
    The number of columns that `transform` returns.
""",
    "similarity_": """
similarity_ : DataFrame
    The similarity of the fitted nodes, labelled by name.
""",
    "fitted_table": """
columns_ : list of str
    The table's columns of numbers.
means_ : ndarray
    Each column's mean, which fills its gaps.
""",
    # Networks
    "epochs": """
max_epochs : int
    The most passes over the rows.
patience : int or None
    Stop after this many epochs without a gain on a tenth of the rows. None trains on all rows for
    all epochs.
""",
    "device": """
device : str
    "cpu", "cuda", or "auto" for a GPU if there is one.
""",
    "autoencoder": """
n_components : int
    The width of the code.
channels : tuple of two int
    The channels of the two convolutions.
pooling : tuple of two int
    The widths of the two max-poolings.
final_relu : bool
    End the decoder with a ReLU, as in the paper. It cannot rebuild a negative feature.
learning_rate : float
    Adam's.
batch_size : int
    Rows for each step.
random_state : int, RandomState or None
    Seeds the weights and the batches.
""",
    "fitted_net": """
module_ : torch.nn.Module
    The trained network, kept on the CPU.
history_ : DataFrame
    The ``train_loss``, and any ``valid_loss``, of each epoch.
""",
    # Classifiers
    "labelled_pairs": """
X : DataFrame, array or list of tuples of shape (n_pairs, 2)
    Names: the lncRNA, then the disease. The order of the rows does not matter. A repeated pair
    counts once, with a warning, since a splitter may have parted its rows.
y : array-like of shape (n_pairs,)
    1 for a known link, 0 for an unknown pair.
""",
    "negatives": """
negatives : float or None
    How many of the rows with ``y == 0`` to keep for each link. None keeps all.
""",
    "holdouts": """
holdouts : sequence of str or None
    The training rows are repeated once for each entry, under a new mask of that kind ("pair",
    "lncrna", "disease", "both" or "mixed"). With None they appear once, masked as the transformers
    themselves say. A repeat has at most 100,000 rows, and none whose node loses its last link to
    the mask by chance. If most unknown pairs have an lncRNA without links, more are kept of the
    others. A classifier with an inner `cv` splits the pairs, not their repeats.
""",
    "history": """
history : int
    With `holdouts`, and features that have enough dated evidence, pairs of linked nodes are learnt
    from the discoveries after each of this many last years, in place of links hidden at random. 0
    turns that off. It favours what will be published next, fashion included.
""",
    "seed_of_parts": """
random_state : int, RandomState or None
    Draws the negatives and the masks, and seeds each part that has no seed.
""",
    "unused_seed": """
random_state : int, RandomState or None
    Unused; here so that every model is built alike.
""",
    "rival_parts": """
features : transformer
    Replaces the method's features, which are cross-fitted here. A grid reaches into the default,
    as ``features__<parameter>``.
classifier : classifier
    Replaces the method's classifier. A grid reaches into the default likewise.
""",
    "data_fusion": """
n_components : int or sequence of int
    The rank of each factor. It matters much and differs between data sets, so of several the one
    is taken that best finds a hidden fifth of the training links.
weight_penalty : float
    Keeps the relations' weights even.
similarity_weight : float
    The weight of the similarities against the relations.
max_iter : int
    The number of rounds.
side_info : SideInfo
    The miRNA tables and the similarities are read, or else the hierarchy.
random_state : int, RandomState or None
    Seeds the starting factors.
""",
    "classes_": """
classes_ : ndarray of shape (2,)
    The labels, in the order of the columns of `predict_proba`.
""",
    "fitted_parts": """
features_ : transformer
    The fitted features.
classifier_ : classifier
    The fitted classifier.
n_features_out_ : int
    The number of features that the classifier sees.
""",
    "scores_": """
scores_ : DataFrame
    The raw score of each lncRNA and disease. The row and the column with the blank name serve
    every name that `fit` did not see.
""",
    "embeddings_": """
embeddings_ : dict of DataFrame
    The vectors of the "lncrna" and the "disease" nodes, by name.
""",
    # Splitters and metrics
    "n_splits": """
n_splits : int
    The number of folds.
n_repeats : int
    How often to deal the folds anew.
""",
    "seed_of_folds": """
random_state : int, RandomState or None
    Seeds the folds.
""",
    "splitter_fields": """
n_splits, n_repeats : int
    As given. A splitter learns nothing.
""",
    "scored": """
y_true : array-like of shape (n_pairs,)
    1 for a link, 0 for an unknown pair.
y_score : array-like of shape (n_pairs,)
    The scores, higher for a likelier link.
""",
    "lists": """
X : pairs of names, or array-like of shape (n_pairs,)
    The pairs, or only the name of the list that each is in.
""",
    "lengths": """
k : sequence of int
    List lengths at which to take the recall, the hits and the NDCG.
""",
    "k": """
k : int
    How many of a list's first pairs count.
""",
    "per": """
per : {"disease", "lncrna"}
    What each list is for.
""",
    # Data and evaluation
    "data_home": """
data_home : path
    Where the files are kept. By default ``$SKLNC_DATA``, or else the user's cache folder. Only a
    missing file is downloaded, and none if ``$SKLNC_OFFLINE`` is 1.
""",
    "result_options": """
group : str
    The cluster, contrast or sheet to read, where a table of results has several.
positive_in : str
    Whether a positive change in it means higher in the "disease" or in the "control". By default
    the disease, unless the table says otherwise.
log_base : str or int
    That its changes are logarithms to the base 2, "e" or 10, whatever their title.
""",
    "species": """
species : str
    The rows to keep where there is a species column, or "all".
""",
    "encoding": """
encoding : str
    The encoding of those text files that are not Unicode. By default Windows-1252.
""",
    "data": """
data : Dataset
    The known links, with their evidence and side information.
""",
    "models": """
models : estimator, str, list or dict
    Estimators on pairs or their names (see `make_model`). A dict gives them labels.
""",
    "model": """
model : estimator or str
    An unfitted estimator on pairs, or a name for `make_model`.
""",
    "recipe": """
name : str
    A name such as "graphboost", or ``package.module:Class`` for your own estimator (or a function
    that returns one).
random_state : int, RandomState or None
    Seeds each part of the model that has no seed.
use_evidence : bool
    False withholds the evidence.
""",
    "folds": """
cv : str, splitter, list or dict
    Names from `SPLITS` ("pair", "link", "lncrna", "disease", "both", "hierarchy", "matched"), or
    any scikit-learn splitters. A dict gives them labels.
n_splits : int
    The number of folds of a named split.
n_repeats : int
    How often to deal a named split's folds anew.
candidates : {"all", "balanced"}
    Use every unknown pair, or one random unknown pair for each link. The same scores get a far
    higher AUPR under "balanced".
test_unlinked : bool
    Also test the pairs of a node that has no training link, though the split did not hold it out.
    Most papers do. It flatters: the data lists that node because of a test link.
""",
    "trust_tables": """
trust_tables : bool
    Pass on even a side table that seems to have been computed from the links.
""",
    "seed_of_model": """
random_state : int
    Seeds each model that has no seed, and any random choice of links.
""",
    # Lists and reports
    "fitted_model": """
model : fitted classifier of pairs
    Any estimator, `Pipeline` or search with `predict_proba` or `decision_function`.
""",
    "top": """
top : int
    The length of each list.
""",
    "unstudied": """
unstudied : bool
    List only lncRNAs that had no link. The ``popularity`` columns are then those of sorting by the
    size of the fold change or, without fold changes, of chance.
""",
    "confirmation": """
candidates : DataFrame
    As `rank_candidates` returns.
data : Dataset
    The data that the model was trained on.
reports : DataFrame
    The other databases, as `sklnc.datasets.read_reports` returns.
""",
    "plotted": """
evaluation : Evaluation
    As `evaluate` returns.
cv : str
    The split. By default the first.
""",
    "ax": """
ax : Axes
    Where to draw. By default a new figure.
""",
}

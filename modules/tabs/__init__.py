"""One file for each model: its controls, notation, examples and prose."""

from typing import Any

from modules.model import Model
from modules.tabs import autoregression, beta_bernoulli, normal_normal, unknown_variance

#: Models that name the same tab share it, and the first is its default.
MODELS: list[Model[Any]] = [
    beta_bernoulli.MODEL,
    normal_normal.MODEL,
    unknown_variance.MODEL,
    autoregression.MODEL,
]

TABS = {model.tab.key: model.tab for model in MODELS}
EXAMPLES = {example.key: (model, example) for model in MODELS for example in model.examples}

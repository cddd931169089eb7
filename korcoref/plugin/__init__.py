"""All that korcoref registers with AllenNLP.

AllenNLP reads constructors' annotations at run time, so no module here postpones them.
"""

import os

from korcoref.core.configs import ENVIRONMENT_DEFAULTS
from korcoref.plugin import commands, metric, models, networks, predictor, reader, trainer

__all__ = ["commands", "metric", "models", "networks", "predictor", "reader", "trainer"]

# jsonnet has no default for an external variable that is not set.
for _name, _default in ENVIRONMENT_DEFAULTS.items():
    os.environ.setdefault(_name, _default)

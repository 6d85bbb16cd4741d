"""The points together with the settings: all that a fit depends on."""

from dataclasses import dataclass, field

from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Scene:
    data: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)

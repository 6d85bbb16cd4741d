"""The arguments of `lrgui.fit` made into a scene, and a model of that scene put back into the caller's terms."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrgui.core.feature_matrix import column_names
from lrgui.core.label_types import NUMBER, labels_named, name_of
from lrgui.core.messages import tr
from lrgui.core.model import FittedModel
from lrgui.core.settings import Settings
from lrgui.data.frames import LabelledPoints, Roles, labelled_points, with_test_table
from lrgui.data.inputs import start_model
from lrgui.data.missing_codes import among_classes, pointed_out
from lrgui.data.scene import Scene
from lrgui.data.testing import refuse_two_ways
from lrgui.formats.reporting_model import ReportingModel, recall


class FitArguments:
    def __init__(self, given: dict[str, Any]) -> None:
        """`given` has every argument, by name."""
        self._X, y, test, start = given["X"], given["y"], given["test"], given["start"]
        settings = Settings.among(given)
        refuse_two_ways(file=test is not None, rows=given["test_rows"] is not None, holdout=given["holdout"])
        roles = Roles(**{name: given[name] for name in Roles.__match_args__ if given[name] is not None})

        def read(table: Any) -> LabelledPoints:
            found = labelled_points(table, y, roles)
            return found if test is None else found._replace(data=with_test_table(found.data, table, y, roles, test))

        self._read, (data, self._labels, self._suspects) = read, read(self._X)
        self._missing = np.array(roles.missing, object, ndmin=1).tolist()
        self._label = y if isinstance(y, str) else next(iter(column_names(y)), None)
        self.scene = Scene(replace(data, label=self._label) if self._label else data, settings)
        self.start = None if start is None else start_model(start, data, settings)

    def labelled(self, model: FittedModel, scene: Scene | None = None) -> ReportingModel:
        """`scene` is that of the model, if it was changed in the window."""
        scene, read = scene or self.scene, self._read
        data, settings, own = scene.data, scene.settings, self.scene.data
        label = self._label if model.label == own.label else model.label
        labels = self._labels_of(model.classes)
        named = {} if labels is None else {"classes": tuple(map(name_of, labels)), "labels": labels}
        again = recall(scene, self._X, lambda table: Scene(read(table)[0], settings)) if data is own else lambda: scene
        columns = own.features if set(model.features) < set(own.features) else ()
        remarks = (*model.remarks, *(self._likely_codes() if data is own else ()))
        return ReportingModel.of(model, again, **named, label=label, columns=columns, remarks=remarks)

    def _likely_codes(self) -> list[str]:
        data = self.scene.data
        suspects = among_classes(data.classes, data.label) | self._suspects
        if not suspects:
            return []
        codes = ", ".join([*map(repr, self._missing), *(c if NUMBER.fullmatch(c) else repr(c) for c in suspects)])
        return [*pointed_out(suspects), tr("To leave such rows out, give missing=[{codes}].", codes=codes)]

    def _labels_of(self, classes: tuple[str, ...]) -> NDArray[Any] | None:
        """A class that was added or renamed in the window gets the type of the others, if its name allows."""
        known, labels = self.scene.data.classes, self._labels
        if set(classes) <= set(known):
            return labels[[known.index(name) for name in classes]]
        if set(classes).isdisjoint(known):
            return None
        named = labels_named(classes)
        if labels.dtype.kind in "iuf" and named.dtype.kind in "if":
            return named.astype(np.result_type(labels, named))
        return np.array(classes)

"""A report for programs: as JSON, and as one table for CSV. Keys are English, and what is withheld is None."""

from collections.abc import Iterator
from dataclasses import asdict
from math import isfinite, isnan, nan
from typing import Any

from lrgui.core.messages import tr
from lrgui.core.validation import Keys
from lrgui.formats.tabular import Tabular
from lrgui.formats.weights.keys import model_keys, settings_keys
from lrgui.solver.summary import Evidence, Results, Summary

FORMAT, VERSION = "lrgui-report", 1
INTERCEPT = "(intercept)"
OF_A_WEIGHT = ("estimate", "std_err", "z", "p", "low", "high", "odds_ratio", "odds_ratio_low", "odds_ratio_high")
OF_THE_FIT = ("deviance", "null_deviance", "aic", "bic", "mcfadden", "cox_snell", "nagelkerke")
OF_THE_CASES = ("samples", "correct", "accuracy", "auc", "loss")
COLUMNS = ("section", "class", "name", *OF_A_WEIGHT, "chi2", "df", "note")


def report_keys(summary: Summary) -> Keys:
    model, evidence = summary.model, summary.evidence
    keys: Keys = {"format": FORMAT, "version": VERSION, "label": model.label, **model_keys(model)}
    keys |= {"status": model.status, "coefficients": list(_weights(summary, keys["classes"]))}
    keys |= dict.fromkeys(("tests", *OF_THE_FIT, "hosmer_lemeshow", *OF_THE_CASES, "confusion"))
    if isinstance(evidence, str):
        keys |= {"samples": model.samples or None, "accuracy": model.accuracy, "loss": model.loss}
    else:
        keys |= _evidence(evidence)
    keys |= {"withheld": withheld(summary), "remarks": list(model.remarks)}
    return dict(_finite(keys | {"objective": model.objective} | settings_keys(model)))


def withheld(summary: Summary) -> dict[str, str]:
    """The reason for each key that has no value."""
    reasons, evidence = {"std_err": summary.why_no_errors}, summary.evidence
    if not summary.coefficients[0].linear:
        reason = tr("The terms of a polynomial cannot change one at a time, so they have no odds ratios.")
        reasons["odds_ratio"] = reason
    if isinstance(evidence, str):
        reasons |= dict.fromkeys(("tests", *OF_THE_FIT, "hosmer_lemeshow", "auc"), evidence)
    else:
        reasons |= dict.fromkeys(("tests", "aic", "bic"), evidence.goodness.why_no_criteria)
        if not evidence.tests:
            reasons["tests"] = reasons["tests"] or summary.why_no_errors
        elif any(isnan(test.chi2) for test in evidence.tests):
            reasons["tests"] = tr("A test is missing where rounding hides the best weights of the smaller model.")
        reasons |= dict.fromkeys(("mcfadden", "cox_snell", "nagelkerke"), evidence.goodness.why_no_r2)
        if isinstance(evidence.hosmer_lemeshow, str):
            reasons["hosmer_lemeshow"] = evidence.hosmer_lemeshow
        if evidence.test and isnan(evidence.test.auc):
            reasons["test.auc"] = tr("The test cases lack a class, so they have no AUC.")
    return {key: reason for key, reason in reasons.items() if reason}


def one_table(summary: Summary) -> Tabular:
    """A row for each weight, test or single number, so that it opens as one data frame."""
    keys = report_keys(summary)
    reasons = keys["withheld"]
    note = " ".join(reasons[key] for key in ("std_err", "odds_ratio") if key in reasons)
    weights = keys["coefficients"]
    rows = [{"section": "coefficient", **each, "class": str(each["class"]), "note": note} for each in weights]
    rows += [{"section": "feature_test", "name": name, **test} for name, test in (keys["tests"] or {}).items()]
    rows += [{"section": "feature_test", "note": reasons["tests"]}] if "tests" in reasons else []
    rows += [{"section": "fit", "name": key, "estimate": keys[key], "note": reasons.get(key)} for key in OF_THE_FIT]
    test = keys["hosmer_lemeshow"] or {"note": reasons["hosmer_lemeshow"]}
    rows += [{"section": "fit", "name": "hosmer_lemeshow", **test}]
    for section, results, prefix in (("training", keys, ""), ("test", keys.get("test", {}), "test.")):
        for key in OF_THE_CASES if results else ():
            rows += [{"section": section, "name": key, "estimate": results[key], "note": reasons.get(prefix + key)}]
    rows += [{"section": "status", "name": keys["status"], "note": " ".join(keys["remarks"])}]
    if not summary.coefficients[0].linear:  # the terms are then powers of (x − center) / scale
        for key in ("center", "scale"):
            for name, value in zip(keys["features"], keys[key], strict=True):
                rows += [{"section": key, "name": name, "estimate": value}]
    return Tabular("", COLUMNS, [[nan if row.get(key) is None else row[key] for key in COLUMNS] for row in rows])


def _weights(summary: Summary, labels: list[Any]) -> Iterator[Keys]:
    names = [INTERCEPT, *summary.model.names]
    for label, each in zip(labels[1:], summary.coefficients, strict=True):
        columns = (each.estimates, each.std_errs, each.z, each.p, *each.interval, *each.odds_ratios)
        for name, *values in zip(names, *(column.tolist() for column in columns), strict=True):
            yield {"class": label, "name": name, **dict(zip(OF_A_WEIGHT, values, strict=True))}


def _evidence(evidence: Evidence) -> Keys:
    fit = evidence.hosmer_lemeshow
    return {
        "tests": {each.name: {"chi2": each.chi2, "df": each.df, "p": each.p} for each in evidence.tests} or None,
        **{key: getattr(evidence.goodness, key) for key in OF_THE_FIT},
        "hosmer_lemeshow": None if isinstance(fit, str) else asdict(fit) | {"p": fit.p},
        **_results(evidence.training),
        **({"test": _results(evidence.test)} if evidence.test else {}),
    }


def _results(results: Results) -> Keys:
    confusion = results.confusion
    values = confusion.total, confusion.correct, confusion.accuracy, results.auc, results.loss
    return dict(zip(OF_THE_CASES, values, strict=True)) | {"confusion": confusion.counts.tolist()}


def _finite(value: Any) -> Any:
    """JSON has neither NaN nor infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not isfinite(value) else value

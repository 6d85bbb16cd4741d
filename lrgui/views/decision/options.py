"""The pages of the Decision tab, and their options."""

from lrgui.app.view import Option
from lrgui.core.messages import phrase
from lrgui.core.validation import one_of, within
from lrgui.views.common.case import CASE
from lrgui.views.common.options import ClassId, Page, Tab, needs_a_model

JUDGED = Option("decision_points", one_of("training", "held_out"), "training", "The points that are judged")
AS_TABLE = Option("effects_table", bool, False, "The coefficient table in place of the odds ratios' picture")
PER_SD = Option("effects_per_sd", bool, False, "Odds ratios for one standard deviation, not one unit")
ROW = Option("effects_row", within(int, 0, 10_000), 0, "The odds ratio that is lit, from 1; 0 is the clearest")
FIT_VIEW = Option("fit_view", one_of("calibration", "residuals", "statistics"), "calibration", "What Fit shows")
FIT_CLASS = Option[int | None](
    "fit_class", ClassId, None, "Of three or more classes, the one whose calibration is shown"
)
PEARSON = Option("fit_pearson", bool, False, "Pearson residuals in place of deviance residuals")

_PAGES = {
    "threshold": Page(
        phrase("Threshold"),
        "threshold_page:ThresholdPage",
        (JUDGED,),
        highlights=("roc", "precision_recall", "threshold_slider", "confusion"),
    ),
    "holdout": Page(
        phrase("Test##page"),
        "holdout_page:HoldoutPage",
        highlights=(
            "holdout_loss",
            "test_accuracy",
            "holdout_scores",
            "holdout_slider",
            "degree_slider",
            "l2_slider",
            "holdout_l2",
        ),
    ),
    "coefficients": Page(
        phrase("Effects"),
        "coefficients_page:CoefficientsPage",
        (AS_TABLE, PER_SD, ROW),
        paired=True,
        highlights=("odds_ratios", "evidence", "feature_tests", "coefficients", "intervals"),
    ),
    "predict": Page(
        phrase("Predict"),
        "predict_page:PredictPage",
        (CASE,),
        needs_a_model,
        highlights=("case_form", "prediction", "class_probabilities", "waterfall"),
    ),
    "fit": Page(
        phrase("Fit##page"),
        "fit_page:FitPage",
        (FIT_VIEW, FIT_CLASS, PEARSON),
        highlights=("calibration", "residuals", "fit_statistics", "comparison"),
    ),
}
DECISION = Tab("decision", phrase("Decision"), _PAGES)

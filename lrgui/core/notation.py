"""The penalty as each convention writes it, in plain text and in LaTeX."""

from typing import NamedTuple

from lrgui.core.settings import Settings

_LATEX = str.maketrans({"λ": r"\lambda ", "ρ": r"\rho ", "₁": "_1", "−": "-"})


class Factor(NamedTuple):
    """What stands before ‖w‖²/2 or ‖w‖₁."""

    top: str
    bottom: str = ""

    def halved(self) -> "Factor":
        return Factor(self.top, "2" + self.bottom)

    def times(self, text: str) -> str:
        top = "" if self.top == "1" else f"({self.top})" if "−" in self.top else self.top
        return top + text + ("/" + (f"({self.bottom})" if self.bottom[1:] else self.bottom) if self.bottom else "")

    @property
    def latex(self) -> str:
        return (rf"\frac{{{self.top}}}{{{self.bottom}}}" if self.bottom else self.top).translate(_LATEX)


def factors(settings: Settings, batch: int | None = None) -> tuple[Factor, Factor]:
    """Of L2 and of L1, beside the convention's J. A sum over a `batch` of so many cases bears its share of them."""
    book = settings.book
    if book.inverse:
        return Factor("1−ρ" if settings.l1 else "1", "Cm"), Factor("ρ" if settings.l2 else "1", "Cm")
    if book.summed_loss and batch:
        cases = "|B|" * (batch > 1)
        return Factor(cases + "λ", "m"), Factor(cases + "λ₁", "m")
    bottom = "m" * (book.summed_penalty and not book.summed_loss)
    return Factor("λ", bottom), Factor("λ₁", bottom)


def penalty_text(settings: Settings) -> str:
    l2, l1 = factors(settings)
    return " + ".join([l1.times("‖w‖₁")] * (settings.l1 > 0) + [l2.halved().times("‖w‖²")] * (settings.l2 > 0))


def penalty_values(settings: Settings) -> dict[str, float]:
    """The numbers that the user gave for it, by their symbols."""
    if settings.book.inverse and settings.penalty:
        return {"C": settings.inverse_penalty} | ({"l1_ratio": settings.l1_ratio} if settings.l1 else {})
    return {symbol: value for symbol, value in (("λ", settings.l2), ("λ₁", settings.l1)) if value}

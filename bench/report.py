"""One line for each figure, beside its target."""

missed: list[str] = []


def report(
    what: str, value: float, unit: str, at_most: float | None = None, at_least: float | None = None
) -> None:
    target = ""
    if at_most is not None:
        target = f"at most {at_most:g}"
    if at_least is not None:
        target = f"at least {at_least:.3g}"
    if (at_most is not None and value > at_most) or (at_least is not None and value < at_least):
        missed.append(what)
        target += ": MISSED"
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{what:<70} {figure:>6} {unit:<16} {target}".rstrip(), flush=True)

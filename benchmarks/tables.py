"""Markdown tables, printed as their rows are measured."""

from statistics import median


def spread(values, form):
    values = list(values)
    if len(values) == 1:
        return f"{values[0]:{form}}"
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def share(estimate, low, high):
    return f"{estimate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))

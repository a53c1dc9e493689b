"""Drawing from tables of styles."""


class NoTrace(Exception):
    """The choices made would hide the truth from any reader, so others must be drawn."""


def pick(random, weights):
    """A key of {choice: weight}."""
    return random.choices(list(weights), weights.values())[0]


def pick_name(random, table):
    """A key of {name: (weight, ...)}."""
    return pick(random, {name: entry[0] for name, entry in table.items()})


def maybe(random, chance, weights):
    return pick(random, weights) if random.random() < chance else None

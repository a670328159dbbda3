"""A chart in sentences, for a screen reader."""

from solo.narration.maps.chart import Chart, Link, nearest_first

_MOST_ROOMS = 12


def level_name(depth: int) -> str:
    if not depth:
        return "Entrance level"
    return f"{abs(depth)} level{'s' * (abs(depth) > 1)} {'down' if depth > 0 else 'up'}"


def way_phrase(chart: Chart, link: Link) -> str:
    """ "west (oak door, locked) to Vestry", or "down, unexplored"."""
    state = "" if link.mark == "door" else link.mark
    aside = ", ".join(filter(None, (link.name, state, "one way" if link.to and not link.back else "")))
    goes = f" to {chart.rooms[link.to].name}" if link.to else ", unexplored" * link.unexplored
    return f"{link.bearing.replace('-', ' ')}{f' ({aside})' if aside else ''}{goes}"


def prose_map(chart: Chart, here: str) -> list[str]:
    """A sentence for each room, nearest first. Of the far ones, only those with an unexplored way are given."""
    exits = chart.exits()
    near = nearest_first([here] if here in exits else [], lambda id: (link.to for link in exits[id] if link.to))
    order = list(dict.fromkeys((*near, *exits)))
    unfinished = [id for id in order[_MOST_ROOMS:] if any(not link.to for link in exits[id])]
    told = order[:_MOST_ROOMS] + unfinished[:_MOST_ROOMS]
    lines = [
        f"{chart.rooms[id].name}{', where you are' if id == here else ''}: "
        f"{'; '.join(way_phrase(chart, link) for link in exits[id]) or 'no known exits'}."
        for id in told
    ]
    if rest := len(order) - len(told):
        lines.append(f"{rest} more room{'s lie' if rest > 1 else ' lies'} further off.")
    return lines

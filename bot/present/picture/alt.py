"""The picture in words, for those who cannot see it."""

from textwrap import shorten

from bot.present.picture.key import Entry, words_for
from bot.present.picture.marks import Mark
from bot.present.picture.storeys import title_of
from bot.present.picture.tokens import Token
from bot.present.sketch import Sketch
from bot.rules.model.grid import Space
from bot.rules.words import counted, listed

MAX_ALT = 1024
_MOST_SQUARES = 6
_MOST_MARKED = 500


def alt_text(sketch: Sketch, crop: Space, tokens: list[Token], features: list[Entry]) -> str:
    """Creatures come last, the subject first and the dead last, and as many are named as fit."""
    scene, board = sketch.scene, sketch.scene.board
    whose = "GM's map" if sketch.for_gm else "Map"
    part = "" if crop == board.area else f", showing {crop}"
    name = ", ".join((scene.name, *(title.name for title in title_of(sketch))))
    opening = [f"{whose} of {name}, {board.width} by {board.height} squares{part}."]
    opening += _move(sketch)
    if features:
        marked = listed(words_for(entry) for entry in features)
        if len(marked) > _MOST_MARKED:
            marked = shorten(marked, _MOST_MARKED, placeholder=" and more")
        opening.append(f"Marked: {marked}.")
    outside = len(scene.creatures) - len(tokens)
    closing = [f"{counted(outside, 'creature')} outside the picture."] if outside else []

    ordered = sorted(tokens, key=lambda token: _rank(sketch, token))
    phrases = [_creature(sketch, token) for token in ordered]
    phrases += [f"{it.name} last seen at {it.space}" for it in sketch.last_seen]
    room = MAX_ALT - len(" ".join([*opening, *closing]))
    if sum(len(phrase) + 2 for phrase in phrases) > room:
        room -= len(f" {len(phrases)} more creatures not listed.")
        named = []
        for phrase in phrases:
            if (room := room - len(phrase) - 2) < 0:
                break
            named.append(phrase)
        closing.insert(0, f"{counted(len(phrases) - len(named), 'more creature')} not listed.")
        phrases = named
    middle = ["; ".join(phrases) + "."] if phrases else []
    return " ".join([*opening, *middle, *closing])


def _rank(sketch: Sketch, token: Token) -> tuple[bool, bool, int]:
    return token.creature.id != sketch.focus, Mark.DEAD in token.marks, token.number


def _move(sketch: Sketch) -> list[str]:
    sentences = []
    if len(sketch.route) > 1:
        first, last = sketch.route[0], sketch.route[-1]
        mover = next((it.name for it in sketch.scene.creatures if it.id == sketch.focus), None)
        route = ("Planned route" if sketch.planned else "Route") + (f" of {mover}" if mover else "")
        sentences.append(f"{route}: {first.space.square} to {last.space.square}, {last.feet} ft.")
    if squares := [str(square) for square in dict.fromkeys(sketch.provoked)]:
        if len(squares) > _MOST_SQUARES:
            squares[_MOST_SQUARES:] = [f"{len(squares) - _MOST_SQUARES} more"]
        sentences.append(f"Provokes at {listed(squares)}.")
    if sketch.refused:
        sentences.append(f"Refused: {sketch.refused}.")
    return sentences


def _creature(sketch: Sketch, token: Token) -> str:
    creature = token.creature
    marks = [f"{creature.height} ft up" if it is Mark.HEIGHT else it for it in token.marks]
    if token.health:
        marks.insert(0, token.health)
    if creature.riding:
        mounts = (it for it in sketch.scene.creatures if it.id == creature.riding.mount)
        marks += [f"riding {mount.name}" for mount in mounts]
    if floor := sketch.ground.floor(creature.at):
        marks.append(f"on a floor at {floor:+} ft")
    side = [] if Mark.DEAD in token.marks else [creature.side]
    return f"{creature.name} ({', '.join([*side, *marks])}) at {creature.footprint}"

"""Who rides or holds whom, in a scene file. Outside an encounter each is known by its place."""

from collections.abc import Mapping, Sequence

from bot.formats.values import located, read_text
from bot.rules.model.creature import Creature, Riding
from bot.rules.model.traits import Condition
from bot.rules.refusal import Refusal
from bot.rules.words import pick, quoted


def seated(creatures: Sequence[Creature], mounts: Mapping[int, object]) -> list[Creature]:
    """The creatures with each rider on its mount. `mounts` has its name, by the rider's place."""
    places = {each.name: place for place, each in enumerate(creatures, 1)}
    done, taken = list(creatures), set[int]()
    for number, name in mounts.items():
        rider = creatures[number - 1]
        with located(f"Creature {number}, {quoted(rider.name)}"):
            place = pick(read_text(name, "mount"), places, "creature")
            mount = creatures[place - 1]
            if mount.rank <= rider.rank:
                raise Refusal(f"A mount must be bigger than its rider, and {mount.name} is not.")
            if place in taken or place in mounts:
                raise Refusal(f"{mount.name} is riding, or has a rider already.")
        taken.add(place)
        rider = rider.but(riding=Riding(place, mount.across), hidden=mount.hidden or rider.hidden)
        done[place - 1] = mount.but(hidden=rider.hidden)
        done[number - 1] = rider.moved_to(mount.footprint, mount.clinging)
    return done


def in_their_holds(creatures: Sequence[Creature], holders: Mapping[int, object]) -> list[Creature]:
    """`holders` has each holder's name, by the place of the one that it holds."""
    places, done = {each.name: place for place, each in enumerate(creatures, 1)}, list(creatures)
    for number, name in holders.items():
        held = creatures[number - 1]
        with located(f"Creature {number}, {quoted(held.name)}"):
            place = pick(read_text(name, "holder"), places, "creature")
            ways = (Condition.GRAPPLED, Condition.CARRIED)
            if place == number or not any(way in held.conditions for way in ways):
                raise Refusal("Its holder is another creature, and it is grappled or carried.")
            if done[place - 1].holder == number:
                raise Refusal("Of two creatures, only one holds the other.")
        done[number - 1] = held.but(holder=place)
    return done


def on_foot(creature: Creature) -> Creature:
    """A rider without the shape that it has from its mount."""
    return creature.but(riding=None, squeezed=None) if creature.riding else creature

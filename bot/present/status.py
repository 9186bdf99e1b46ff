"""One creature in full, or the whole table in a line each."""

from collections.abc import Iterator, Sequence

from bot.formats.enchantments import change_text
from bot.formats.values import some_of
from bot.present.areas import area_line
from bot.present.figures import arms_lines, health_text
from bot.present.post import Post, bold, escape, in_rows, mention, mention_gms, render
from bot.present.prompts import answerable, everything, items_of, list_button
from bot.present.records import footer, what_is_left
from bot.present.waits import DECIDE, wait_lines
from bot.present.workings import note_text, stance_text
from bot.rules.combat.circumstances import has_the_high_seat
from bot.rules.model.actions import Action
from bot.rules.model.creature import Creature
from bot.rules.model.enchantment import Enchantment
from bot.rules.model.encounter import Order
from bot.rules.model.grid import BEYOND
from bot.rules.model.sheet import FAR_SENSES, SPECIAL_SIGHT
from bot.rules.model.speed import run_multiple, speed_of, working
from bot.rules.model.traits import Feat, Mode
from bot.rules.movement.permits import cannot_run, has_an_action_left, moves_left
from bot.rules.position.flanking import flanks_by, flanks_on, stances
from bot.rules.position.threats import can_attack, longest_reach, threateners, threatens
from bot.rules.position.view import View, sees
from bot.rules.position.vision import eyes_of
from bot.rules.turns.order import in_order, yet_to_act
from bot.rules.words import counted, listed
from bot.table.commands.status import Floor, StatusView
from bot.table.events import place, place_of

_MOST_DEAD = 8


def conditions(creature: Creature) -> list[str]:
    return [
        escape(name) + (f" ({counted(n, 'round')})" if (n := creature.timers.get(name)) else "")
        for name in dict.fromkeys((*creature.conditions, *creature.effects))
    ]


def _effect(view: View, effect: Enchantment) -> str:
    left = effect.ends and f"{counted(max(effect.ends - view.round, 1), 'round')} left"
    parts = [part for part in (change_text(effect, view.rules.game), left) if part]
    return f"{effect.name} ({', '.join(parts)})" if parts else effect.name


def _secrecy(view: View, creature: Creature) -> list[str]:
    if creature.hidden or not view.gm or sees(view, creature):
        return ["🔒 hidden"] if creature.hidden else []
    return ["🔒 unseen"]


def _run(creature: Creature) -> str:
    if not creature.turn.game.has(Action.RUN):
        return ""
    if why := cannot_run(creature):
        return f" · cannot run: {why}"
    return f" · runs {speed_of(creature) * run_multiple(creature)} ft"


def _speeds(creature: Creature) -> Iterator[str]:
    graded = "maneuver" in creature.turn.game.figures
    for mode in Mode:
        stages = working(creature, mode)
        if mode is Mode.WALK or stages[0].feet:
            why = " → ".join(f"{escape(each.why)}: {each.feet}" for each in stages)
            name = "Speed" if mode is Mode.WALK else mode.capitalize()
            text = f"{name} **{stages[-1].feet} ft**"
            if len(stages) > 1:
                text += f" ({why})"
            if mode is Mode.WALK:
                text += _run(creature)
            yield f"{text} · {creature.maneuver}" if mode is Mode.FLY and graded else text


def _senses(creature: Creature) -> Iterator[str]:
    eyes = eyes_of(creature.but(see_in_darkness=False))
    ranges = {"darkvision": eyes.darkvision} | {n: getattr(creature, n) for n in FAR_SENSES}
    yield from (f"{name} {feet} ft" for name, feet in ranges.items() if feet)
    yield from ["low-light vision"] * eyes.low_light
    yield from (name.replace("_", " ") for name in SPECIAL_SIGHT if getattr(creature, name))


def _figures(view: View, creature: Creature) -> Iterator[str]:
    yield from _speeds(creature)
    if senses := list(_senses(creature)):
        yield f"Senses: {', '.join(senses)}"
    turn, game = creature.turn, view.rules.game
    waiting = view.order is not Order.FREE and turn.round < view.round and turn.done
    moved = f"moved {creature.turn.feet} ft · " if turn.feet else ""
    diagonal = " · its next diagonal costs 10 ft" if turn.gait.odd else ""
    state = f"{moved}{what_is_left(view, creature)}{diagonal}"
    yield f"This turn: {'waiting for its turn' if waiting else state}"
    # In some games, one who can make no attack has other uses for a reaction.
    reacts = any(row.reacts for row in game.actions.values()) and creature.actions
    left = view.attacks_left(creature) if reacts or can_attack(view, creature) else 0
    lacks = creature.has(Feat.COMBAT_REFLEXES) and creature.dexterity is creature.attacks is None
    hint = " · Combat Reflexes adds more once `dexterity` is on file" if lacks else ""
    yield f"{game.words.reactions}: {left} of {creature.attacks_a_round} left{hint}"
    figures = {"CMB": creature.cmb if "cmb" in game.figures else None}
    figures |= {game.words.skill(s): n for s, n in creature.skills.items() if s in game.skills}
    parts = [f"{name} {bonus:+}" for name, bonus in figures.items() if bonus is not None]
    if creature.cmd is not None and "cmd" in game.figures:
        parts.append(f"CMD {creature.cmd}")
    if parts := [*parts, *filter(creature.has, creature.feats)]:
        yield ", ".join(parts)


def _creature(view: View, creature: Creature, sustains: str | None) -> Iterator[str]:
    reach = f"reach {creature.reach} ft"
    if creature.reach_weapon:
        reach += f", and {longest_reach(creature)} ft with its weapon"
    facts = [creature.size.title(), reach, escape(creature.side), *_secrecy(view, creature)]
    facts += [mention(creature.owner)] if creature.owner else []
    where = escape(place_of(view, creature))
    filling = f" ({creature.footprint})" if creature.across > 1 else ""
    yield f"{bold(creature.name)} is at {where}{filling} · {' · '.join(facts)}"
    if health := health_text(view, creature):
        yield health[0].upper() + health[1:]
    if view.knows(creature):
        yield from arms_lines(view, creature)
        yield from _figures(view, creature)
    if creature.light:
        yield f"Carries a light of {creature.light} ft"
    if names := conditions(creature):
        yield f"Conditions: {', '.join(names)}"
    if creature.enchantments:
        yield f"Effects: {escape('; '.join(_effect(view, each) for each in creature.enchantments))}"
    if sustains:
        yield f"Concentrating on {escape(sustains)}"
    if creature.note:
        yield f"Note: {escape(creature.note)}"
    if inside := [bold(area.name) for area in view.areas if area.catches(creature.footprint)]:
        yield f"In {listed(inside)}"
    open_turns = (creature for creature in view.creatures if view.gm and not creature.turn.done)
    if ambushers := [each.name for each in open_turns if creature.id in each.turn.catches]:
        yield f"🔒 Flat-footed against {escape(listed(ambushers))}, until that turn is over"
    if partner := view.partner_of(creature):
        yield f"{'Riding' if creature.riding else 'Ridden by'} {escape(partner.name)}"
    if holder := view.holder_of(creature):
        yield f"Held by {escape(holder.name)}"
    if held := view.held_by(creature):
        yield f"Holding {escape(listed(each.name for each in held))}"
    if not creature.dead and not creature.swallowed:
        yield from _in_the_fight(view, creature)
    for record in view.records:
        for item in items_of(view, record):
            if not item.prompt.answer and creature.name in (record.name, item.party):
                yield f"Open: {item.line}"


def _in_the_fight(view: View, creature: Creature) -> Iterator[str]:
    words = view.rules.game.words
    yield from (stance_text(words, stance) for stance in stances(view, creature))
    enemies = (c for c in view.creatures if c.side != creature.side and not (c.dead or c.swallowed))
    if targets := [enemy.name for enemy in enemies if threatens(view, creature, enemy.footprint)]:
        yield f"Threatens {escape(listed(targets))}"
    if below := [
        c.name for c in view.creatures if c.name in targets and has_the_high_seat(view, creature, c)
    ]:
        yield f"Mounted: +1 on melee attacks against {escape(listed(below))}"
    threats = listed(each.name for each in threateners(view, creature))
    yield f"Threatened by {escape(threats) or 'nobody'}"
    yield from (
        escape(note_text(words, f.note()))
        for f in (*flanks_by(view, creature), *flanks_on(view, creature))
        if not f.target.dead
    )


def _line(view: View, creature: Creature) -> str:
    ordered = view.order is not Order.FREE
    marker = "▶ " if creature.id in view.acting else ""
    count = f"{creature.initiative} · " if ordered and creature.initiative is not None else ""
    facts = [escape(place_of(view, creature)), escape(creature.side)]
    facts += filter(None, (health_text(view, creature), *conditions(creature)))
    facts += (escape(effect.name) for effect in creature.enchantments)
    if creature.note:
        facts.append(escape(creature.note))
    if creature.riding and (mount := view.partner_of(creature)):
        facts.append(f"riding {escape(mount.name)}")
    if holder := view.holder_of(creature):
        facts.append(f"held by {escape(holder.name)}")
    facts += _secrecy(view, creature)
    if creature.turn.done and not ordered:
        facts.append("done")
    elif creature.turn.feet and not creature.turn.done:
        facts.append(f"moved {creature.turn.feet} ft")
    owner = f" {mention(creature.owner)}" if creature.owner else ""
    return f"{marker}{count}{bold(creature.name)}{owner} · {' · '.join(facts)}"


def _can_act_out_of_turn(view: View, creature: Creature) -> bool:
    turn, called = creature.turn, view.order is Order.FREE or creature.id in view.acting
    left_open = not (turn.done or turn.extended or called)
    left_open = left_open and view.knows(creature)  # What it did out of sight is a secret.
    left_open = left_open and bool(has_an_action_left(creature) or moves_left(creature))
    return bool((turn.owed or left_open) and creature.actions) and not view.rider_of(creature)


def _on_floor(floor: Floor) -> Iterator[str]:
    view = floor.view
    on = f" on {escape(view.storeys_by_id[view.storey].name)}" if view.storeys[1:] else ""
    yield from (f"Last seen{on}: {bold(m.name)} at {place(m.space)}" for m in view.seen.marks)
    yield from (f"Area{on}: {area_line(view, each)}" for each in view.areas)
    for trap in floor.across:
        yield f"Trap: {bold(trap.name)} at {BEYOND} from {min(trap.squares)}{on}"


def _table(view: View, floors: Sequence[Floor]) -> Iterator[str]:
    encounter = view
    order = "free order" if encounter.order is Order.FREE else encounter.order.value
    order = "exploring" if view.exploring else order
    yield f"{bold(encounter.name)} · {order} · GM: {mention_gms(encounter.gms)}"
    if view.exploring:
        yield "Walk the party with `/move who:party to:`."
    elif due := listed(creature.name for creature in yet_to_act(encounter)):
        yield f"Yet to act: {escape(due)}"
    elif encounter.order is not Order.FREE:
        yield "Waiting for the GM"
    living = [creature for creature in view.creatures if not creature.dead]
    if owed := listed(c.name for c in living if _can_act_out_of_turn(view, c)):
        yield f"Can act out of turn: {escape(owed)}"
    yield from (f"Open: {item.line}" for item in everything(view) if not item.prompt.answer)
    creatures = encounter.creatures if encounter.order is Order.FREE else in_order(encounter)
    yield from (_line(view, creature) for creature in creatures if not creature.dead)
    if dead := [
        creature.name + " 🔒" * bool(_secrecy(view, creature))
        for creature in creatures
        if creature.dead
    ]:
        yield f"Dead: {escape(some_of(dead, _MOST_DEAD))}"
    for floor in floors:
        yield from _on_floor(floor)
    if not creatures:
        yield "Nobody is on the map yet. Add a creature with `/creature add`."


@render.register
def _status(status: StatusView) -> Post:
    view = status.view
    one = status.creature
    heading, *lines = _creature(view, one, status.sustains) if one else _table(view, status.floors)
    lines = [heading, *wait_lines(status.waits, view.gm), *lines]
    items = answerable(view)
    buttons = [list_button(items), *status.buttons] if items else status.buttons
    if status.waits and view.gm:
        buttons = [DECIDE, *buttons]
    return Post("\n".join((*lines, footer(view))), in_rows(buttons))

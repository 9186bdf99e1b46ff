"""Niche d20 as its own site has it: a turn of five action points. Defenders take 10."""

from dataclasses import replace
from typing import Any

from bot.rules.games.game import Once, Preset, Provoking
from bot.rules.games.niche_points.guide import GUIDE
from bot.rules.games.niche_points.rulebook import book_with
from bot.rules.games.niche_points.rules import NicheAttacking, NicheMoving
from bot.rules.games.niche_points.words import WORDS
from bot.rules.games.purse import Legs, Purse
from bot.rules.games.two_actions import TWO_ACTIONS
from bot.rules.model.actions import Action, ActionRow, Cost, Goes, Takes
from bot.rules.model.traits import EFFECTS, Condition, Effect, Feat, Skill, Trait
from bot.rules.model.workings import Stance

_USUAL = TWO_ACTIONS.actions
_LACKING = {
    *(Action.WITHDRAW, Action.SPRING_ATTACK, Action.ATTACK_ON_THE_MOVE, Action.FLYBY),
    *(Action.FULL_ATTACK, Action.FULL_VOLLEY, Action.STEP_UP),
}
_MOVE = _USUAL[Action.MOVE]._replace(shifts=True)
_DEFENSE = ActionRow("total defense", Takes.STANDARD, provokes=False, stance=Stance.DEFENDING)


def _costing(action: Action, points: int, **changes: Any) -> tuple[Action, ActionRow]:
    row = _USUAL[action]
    takes = Takes.STANDARD if row.takes is Takes.BOTH else row.takes
    return action, row._replace(takes=takes, cost=Cost(points), **changes)


_ACTIONS = {action: row for action, row in _USUAL.items() if action not in _LACKING} | dict(
    [
        (Action.MOVE, _MOVE),
        (Action.DOUBLE, _USUAL[Action.DOUBLE]._replace(shifts=True, listed=False)),
        (
            Action.STEP,
            _MOVE._replace(
                rule="step", called="shift", plain=False, only_shifts=True, provokes=False
            ),
        ),
        (Action.CHARGE, _USUAL[Action.CHARGE]._replace(takes=Takes.FEET, cost=Cost(3, per_leg=1))),
        (
            Action.RIDE_BY,
            _USUAL[Action.RIDE_BY]._replace(takes=Takes.FEET, cost=Cost(3, per_leg=1)),
        ),
        _costing(Action.RUN, 4),
        _costing(Action.OVERRUN, 4),
        _costing(Action.MINIMUM, 4),
        _costing(Action.CRAWL, 2, goes=Goes.QUARTER_SPEED, provokes_on_arrival=False),
        _costing(Action.CAST, 4),
        _costing(Action.CAST_DEFENSIVELY, 4),
        _costing(Action.TELEPORT, 4),
        _costing(Action.DEFENSIVE_TELEPORT, 4),
        _costing(Action.OPEN, 1),
        _costing(Action.CLOSE, 1),
        _costing(Action.SEARCH, 3),
        _costing(Action.PICK, 3),
        _costing(Action.DISABLE, 3),
        _costing(Action.ATTACK_ON, 1),
        _costing(Action.STANDARD, 3, called="3 points"),
        _costing(Action.MOVE_ACTION, 2, called="2 points"),
        _costing(Action.FULL_ROUND, 5, called="5 points", rule="turn"),
        (Action.ONE_POINT, _USUAL[Action.MOVE_ACTION]._replace(cost=Cost(1))),
        (Action.FURTHER_SHOT, _USUAL[Action.SHOOT]._replace(cost=Cost(1), listed=False)),
        (Action.PRONE, _USUAL[Action.PRONE]._replace(reacts=True)),
        (Action.TOTAL_DEFENSE, _DEFENSE),
        (Action.GREATER_DEFENSE, _DEFENSE._replace(cost=Cost(4), stance=Stance.ENTRENCHED)),
    ]
)
_TWO_POINTS_LESS = 3
_CONDITIONS = {
    **EFFECTS,
    Condition.STAGGERED: Effect(Trait.RUSH, actions=_TWO_POINTS_LESS),
    Condition.DISABLED: Effect(Trait.RUSH, actions=_TWO_POINTS_LESS, halves_speed=True),
    Condition.NAUSEATED: EFFECTS[Condition.NAUSEATED]._replace(actions=_TWO_POINTS_LESS),
    Condition.SICKENED: EFFECTS[Condition.SICKENED]._replace(attacks=False),
    Condition.GRAPPLED: EFFECTS[Condition.GRAPPLED]._replace(attacks=True),
}
_SETTINGS = {
    **TWO_ACTIONS.presets[0].settings,
    "enemy_space": "enter",
    "narrowest_squeeze": "half",
    "swimmer_checks": "yes",
    "tumble_prone": "allowed",
    "flier_tripped": "never",
    "run_stray": "half",
    "step_out_of_difficult": "allowed",
    "flight": "uniform",
}
_SWITCHES = (
    *("diagonal_past_enemy", "leaving_ally", "larger_space", "soft_cover"),
    *("step_out_of_difficult", "obstacle_on_difficult", "mounted_target", "overland"),
)
_NOT_ON_THE_SITE = {
    *(Feat.SPRING_ATTACK, Feat.STEP_UP, Feat.STAND_STILL),
    *(Feat.SHOT_ON_THE_RUN, Feat.FLYBY_ATTACK, Feat.RIDE_BY_ATTACK),
}

NICHE_POINTS = replace(
    TWO_ACTIONS,
    name="niche points",
    purse=Purse(
        points=5,
        surprise_points=3,
        named={},
        costs={Takes.FEET: Cost(per_leg=2), Takes.MOVE: Cost(2), Takes.STANDARD: Cost(3)},
        legs=Legs.SEPARATE,
    ),
    actions=_ACTIONS,
    conditions=_CONDITIONS,
    provoking=Provoking(within_reach=True, once=Once.AN_ACTION),
    moving=NicheMoving(),
    attacking=NicheAttacking(),
    magic=TWO_ACTIONS.magic._replace(defense_risks_the_spell=False),
    words=WORDS,
    book=book_with(_SETTINGS, _SWITCHES),
    guide=GUIDE,
    presets=(
        Preset(
            "niche points",
            "Niche d20 (action points)",
            "Five action points a turn, as Niche's own site has it.",
            _SETTINGS,
        ),
    ),
    switches=_SWITCHES,
    figures=(*TWO_ACTIONS.figures, "focus", "armor_strength"),
    feats=[feat for feat in TWO_ACTIONS.feats if feat not in _NOT_ON_THE_SITE],
    skills=[skill for skill in Skill if skill not in NicheMoving.rolled_with],
    readying_moves_the_turn=False,
)

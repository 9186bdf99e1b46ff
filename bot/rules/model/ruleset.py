"""A ruleset is a value: a game and a set of switches. No rule asks for a ruleset's name."""

from collections.abc import Collection
from typing import Any, Literal

from pydantic import model_validator

from bot.rules.frozen import Frozen, derived
from bot.rules.games.game import Game
from bot.rules.games.stored import PLAYED, StoredGame
from bot.rules.games.two_actions import TWO_ACTIONS


class Ruleset(Frozen):
    """The defaults are Niche d20's. `bot.rules.rulebook` explains each switch."""

    plays: StoredGame = TWO_ACTIONS
    """It is no switch, so no house rule can change it."""
    flanking: Literal["yes", "no"] = "yes"
    diagonals: Literal["5-10-5", "5-5-5"] = "5-10-5"

    diagonal_past_enemy: Literal["refused", "allowed"] = "refused"
    leaving_ally: Literal["safe", "provokes"] = "safe"
    enemy_space: Literal["enter", "cross"] = "enter"
    larger_space: Literal["difficult", "normal"] = "difficult"
    tumble_through: Literal["cmb", "cmd"] = "cmb"
    tumble_slowed: Literal["allowed", "refused"] = "allowed"
    soft_cover: Literal["no", "yes"] = "no"
    run_stray: Literal["one", "half"] = "one"
    narrowest_squeeze: Literal["half", "next-size"] = "half"
    step_out_of_difficult: Literal["refused", "allowed"] = "refused"
    swimmer_checks: Literal["yes", "no"] = "yes"
    flight: Literal["maneuverability", "uniform"] = "maneuverability"
    overland: Literal["simple", "terrain-table"] = "simple"
    # A switch added after the first release has no default, so that it is always stored. One
    # that is missing is then known to be older than the switch, and is not taken for Niche's.
    tumble_prone: Literal["refused", "allowed"]
    obstacle_on_difficult: Literal["worse", "both"]
    climb_checks: Literal["round", "action"]
    flier_tripped: Literal["gm", "never"]
    mounted_target: Literal["mount", "either"]

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """Set each missing switch that has no default as the nearest ruleset does."""
        later = [name for name, field in cls.model_fields.items() if field.is_required()]
        if not isinstance(given, dict) or given.keys() >= set(later):
            return given
        base = RULESETS[
            NICHE.model_copy(
                update={k: v for k, v in given.items() if k in NICHE.switches}
            ).nearest(ignoring=later)
        ]
        return {name: getattr(base, name) for name in later} | given

    @derived
    def game(self) -> Game:
        """The one that is played, as its switches leave it."""
        return self.plays.variants.get(self.diagonals, self.plays)

    @property
    def switches(self) -> dict[str, str]:
        """The settings of those that a table of its game can change."""
        return {name: getattr(self, name) for name in self.plays.switches}

    def meaning_of(self, switch: str) -> str:
        """Its setting, in the words of the game."""
        return self.plays.book.switches[switch].settings[getattr(self, switch)]

    def differences(self, other: "Ruleset") -> dict[str, str]:
        """The switches that are not as in `other`, with their settings here."""
        return {
            name: value for name, value in self.switches.items() if value != getattr(other, name)
        }

    def nearest(self, ignoring: Collection[str] = ()) -> str:
        def distance(key: str) -> int:
            return len(self.differences(RULESETS[key]).keys() - ignoring)

        return min((preset.key for preset in self.plays.presets), key=distance)

    @property
    def base(self) -> str:
        """The key in `RULESETS` of the ruleset that this one is nearest to."""
        return self.nearest()

    @property
    def house_rules(self) -> dict[str, str]:
        return self.differences(RULESETS[self.base])

    @property
    def title(self) -> str:
        return f"{PRESETS[self.base].title} rules" + (
            ", with house rules" if self.house_rules else ""
        )


PRESETS = {preset.key: preset for game in PLAYED for preset in game.presets}
RULESETS = {
    preset.key: Ruleset.model_validate({"plays": game, **preset.settings})
    for game in PLAYED
    for preset in game.presets
}
NICHE, PATHFINDER = RULESETS["niche"], RULESETS["pathfinder"]

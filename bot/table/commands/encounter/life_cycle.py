"""An encounter's life: starting, opening, ending and forgetting it, and who runs it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.creature_keys import build_creature
from bot.formats.imported import Imported
from bot.formats.otfbm import read_otfbm
from bot.formats.samples import load_sample
from bot.formats.uploads import read_upload
from bot.formats.values import some_of
from bot.rules.actions.fights import rounds_dropped
from bot.rules.actions.intents import OpenDraft
from bot.rules.actions.looking import with_sight
from bot.rules.combat.converting import in_game
from bot.rules.model.board import Board
from bot.rules.model.encounter import Encounter, Order
from bot.rules.model.ruleset import NICHE, PRESETS, RULESETS
from bot.rules.model.scene import Scene
from bot.rules.play import apply
from bot.rules.position.lookout import party_storey
from bot.rules.position.view import View, view
from bot.rules.refusal import Refusal
from bot.rules.turns.order import yet_to_act
from bot.rules.turns.progress import taken_up
from bot.rules.words import listed, pick
from bot.table.command import ButtonSpec, Command, Outcome, Ruled, Say, Style
from bot.table.commands.creature.join import Join
from bot.table.commands.encounter.earlier import called, ended_fight, gms_fight
from bot.table.commands.encounter.rules import ChooseGame, dropped
from bot.table.commands.move.typed import Pad
from bot.table.context import TableContext
from bot.table.events import Event, Kind

USUAL_SIZE = "20x20"
MOST_GMS = 10


class Opening(NamedTuple):
    """The first post of an encounter, or the first look at a draft."""

    view: View
    notes: Sequence[str]
    buttons: Sequence[ButtonSpec]


def opening(encounter: Encounter, user: int | None = None, notes: Sequence[str] = ()) -> Opening:
    buttons = [ButtonSpec("Join", Join(), Style.MAIN), ButtonSpec("Move", Pad())]
    buttons = [ButtonSpec("Open", Open(), Style.MAIN)] if encounter.draft else buttons
    unchosen = encounter.rules.base == NICHE.base  # A table that has its game sees no other.
    others = (preset for preset in PRESETS.values() if unchosen and preset.key != NICHE.base)
    buttons += (ButtonSpec(f"Use {preset.title}", ChooseGame(key=preset.key)) for preset in others)
    return Opening(view(encounter.on(party_storey(encounter)), user), notes, buttons)


class Start(Command):
    working = "Reading the map…"

    size: str | None = None
    rules: str | None = None
    data: bytes | None = None
    url: str | None = None
    sample: str | None = None
    saved: str | None = None
    draft: bool = False
    name: str | None = None
    earlier: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        if table.fight and not table.fight.encounter.ended:
            remedy = "End it first" if table.is_gm else "Its GM, or Manage Server, can end it"
            raise Refusal(
                f"This channel has an encounter already. {remedy} with /encounter end; "
                "or start yours in a thread."
                + " To take the party along, use /encounter next."
                * table.is_gm
            )
        if self.earlier:
            return await self._resumed(table, self.earlier)
        outcome, user = await self.begun(table, goes_on=True), table.caller.user
        encounter, notes = outcome.encounter, outcome.notes
        assert encounter
        if encounter.draft:
            return outcome.but(answer=opening(encounter, user, notes))
        due = yet_to_act(view(encounter)) if encounter.order is not Order.FREE else []
        news = [f"The fight goes on. Yet to act: {some_of(c.name for c in due)}."] if due else []
        outcome = outcome.but(posted=opening(encounter, notes=news))
        if self.data or self.url or self.saved:
            yours = "It is posted without its secrets. See those with /map."
            return outcome.but(answer=Say("\n".join((*notes, yours))))
        return outcome

    async def begun(
        self, table: TableContext, goes_on: bool = False, sight: bool = False
    ) -> Outcome:
        """A new encounter, of which nobody has been told. A fight in its file may go on.

        It has `sight` if it is only a map. A scene says for itself what players see.
        """
        user = table.caller.user
        chosen = pick(self.rules, RULESETS, "ruleset") if self.rules else None
        scene, pictures, notes, draft, names_rules, progress = await self._source(table)
        await table.store.library.check_room(
            table.caller.guild or 0, sum(map(len, pictures.values()))
        )
        usual = scene.rules if names_rules else await table.store.library.default_rules(user)
        if chosen and names_rules:
            if chosen.base == scene.rules.base:
                chosen = scene.rules
            elif lost := dropped(scene.rules, chosen):
                notes = [*notes, f"The scene's house rules are left out: {lost}."]
        name = build_creature({"name": self.name}).name if self.name else scene.name
        rules = chosen or usual or NICHE
        creatures = [in_game(creature, rules.game) for creature in scene.creatures]
        scene = scene.but(name=name, rules=rules, creatures=creatures)
        encounter = Encounter.of(scene, (user,)).but(draft=draft or self.draft)
        if encounter.sight:
            unexplored = not (scene.fog or scene.explored)
            encounter = with_sight(encounter, unexplored)
        elif sight and not (scene.creatures or scene.fog or self.sample):
            encounter = with_sight(encounter, covering=True)
        if progress and goes_on:
            encounter = taken_up(rounds_dropped(encounter, 1 - progress.round), progress)
        started = Event(text=f"{name} starts, under {scene.rules.title}.", kind=Kind.QUIET)
        return Outcome(encounter, [started], pictures=pictures, starts=True, notes=notes)

    async def _resumed(self, table: TableContext, name: str) -> Outcome:
        if self != Start(earlier=name):
            raise Refusal("An earlier encounter comes back as it was. Leave out the other options.")
        fight = await ended_fight(table, name)
        encounter = fight.encounter.but(ended=False)
        text = f"{encounter.name} is back, in round {encounter.round}."
        outcome = Outcome(encounter, [Event(text=text, kind=Kind.QUIET)], resumes=fight)
        if encounter.draft:
            return outcome.but(answer=opening(encounter, table.caller.user, [text]))
        if not encounter.exploring and (due := yet_to_act(view(encounter))):
            text += f" Yet to act: {some_of((creature.name for creature in due), 8)}."
        return outcome.but(posted=opening(encounter, notes=[text]))

    async def _source(self, table: TableContext) -> Imported:
        options = {"size": self.size, "file": self.data, "url": self.url}
        options |= {"sample": self.sample, "saved": self.saved}
        if len(given := [name for name, value in options.items() if value]) > 1:
            raise Refusal(f"An encounter has one source, and you gave {listed(given)}. Keep one.")
        if self.data is not None:
            return read_upload(self.data)
        if self.url:
            return read_otfbm(self.url)
        if self.saved:
            user, guild, *_ = table.caller
            kept = await table.store.library.load(guild or 0, user, "scene", self.saved)
            read = read_upload(kept.data)
            untitled = Scene.model_fields["name"].default
            return read._replace(scene=read.scene.but(name=kept.title or untitled))
        if self.sample:
            scene = load_sample(self.sample)
        else:
            scene = Scene(board=Board.of_size(self.size or USUAL_SIZE))
        own_game = scene.rules.plays is not NICHE.plays
        return Imported(scene, {}, [], draft=False, names_rules=own_game)


class Open(Ruled):
    def rule(self, table: TableContext) -> Outcome:
        if not (encounter := table.as_gm("open it")).draft:
            raise Refusal("This encounter is open already. Use /map and Post to show it again.")
        encounter, whose_turn = apply(encounter, OpenDraft(), table)
        opened = Event(text=f"{encounter.name} opens.", kind=Kind.QUIET)
        return Outcome(
            encounter, [opened, *whose_turn], posted=opening(encounter), by_the_rules=True
        )


def _in_charge(table: TableContext, to: str) -> Encounter:
    """The encounter, for its GM or for a member with Manage Server, even a draft or unreadable."""
    if not (table.is_gm or table.caller.manager):
        return table.as_gm(to)
    if table.fight and not table.fight.encounter.ended:
        return table.fight.encounter
    return table.encounter


def _in_public(encounter: Encounter, text: str, pings: tuple[int, ...]) -> Outcome:
    """What someone who is not its GM does to an encounter is always posted."""
    return Outcome(encounter, [Event(text=text, kind=Kind.QUIET)], posted=Say(text, pings=pings))


class End(Ruled):
    confirmed: bool = False

    def rule(self, table: TableContext) -> Outcome:
        encounter = _in_charge(table, "end it")
        if not self.confirmed:
            question = "End this encounter? Its GM can bring it back with /undo."
            if table.fight and table.fight.unreadable:
                question = "End this encounter? I cannot read it, so it cannot be brought back."
            return Outcome(
                answer=Say(question, [ButtonSpec("Confirm", End(confirmed=True), Style.DANGER)])
            )
        ended = encounter.but(ended=True)
        if not table.is_gm:
            text = "A member with Manage Server has ended this encounter."
            return _in_public(ended, text, (table.caller.user, *encounter.gms))
        return Outcome(ended, [Event(text=f"{encounter.name} ends, in round {encounter.round}.")])


class Forget(Command):
    earlier: str | None = None
    confirmed: str | None = None
    """The key of the fight that the question was about."""

    async def run(self, table: TableContext) -> Outcome:
        fights, user = table.store.fights, table.caller.user
        if not self.confirmed:
            return await self._ask(table)
        fight = await fights.get(self.confirmed)
        here = bool(table.fight and table.fight.key == self.confirmed)
        if not fight:
            raise Refusal("That encounter has been deleted already.")
        if user not in fight.encounter.gms or not (here or fight.encounter.ended):
            raise Refusal("That encounter has changed since I asked. Run the command again.")
        await fights.forget(fight.key)
        text = "It is deleted."
        if await anext(fights.ended(fight.guild, user, table.caller.channel), None):
            text += " This channel holds an earlier encounter of yours."
        posted = Say("The GM has deleted this encounter.")
        told = not (fight.encounter.draft or fight.encounter.ended)
        return Outcome(answer=Say(text), posted=posted if told else None)

    async def _ask(self, table: TableContext) -> Outcome:
        if table.fight and table.is_gm and not self.earlier:
            fight = table.fight  # Even if it is unreadable.
        else:
            fight = await gms_fight(table, self.earlier, "have it forgotten")
        question = (
            f"Delete {called(table, fight)} for good, with its log and pictures? "
            "That cannot be undone, so /encounter export anything that you want first."
        )
        confirm = ButtonSpec("Confirm", Forget(confirmed=fight.key), Style.DANGER)
        return Outcome(answer=Say(question, [confirm]))


class SetGms(Ruled):
    add: int | None = None
    remove: int | None = None
    hand_over: int | None = None
    confirmed: bool = False

    def rule(self, table: TableContext) -> Outcome:
        if table.playing and not table.encounter.gms:
            return self._taken_over(table, table.encounter)
        encounter = _in_charge(table, "change its GMs")
        if table.fight and table.fight.unreadable:
            _ = table.record  # Refuses: a change would put the empty stand-in in its place.
        if not table.is_gm:
            return self._taken_over(table, encounter)
        leaving = (self.remove, table.caller.user if self.hand_over else None)
        staying = [gm for gm in encounter.gms if gm not in leaving]
        gms = tuple(dict.fromkeys((*staying, *filter(None, (self.add, self.hand_over)))))
        if not gms:
            raise Refusal("An encounter needs a GM. Use hand_over, or /encounter end.")
        if len(gms) > MOST_GMS:
            raise Refusal(f"An encounter can have {MOST_GMS} GMs. Remove one first.")
        if set(gms) == set(encounter.gms):
            text = "run this encounter. Change that with add, remove or hand_over."
            return Outcome(answer=Say(text, pings=gms))
        event = Event(text="This encounter is now run by", pings=gms)
        return Outcome(encounter.but(gms=gms), [event])

    def _taken_over(self, table: TableContext, encounter: Encounter) -> Outcome:
        user = table.caller.user
        if self.remove or {self.add, self.hand_over} - {None, user}:
            raise Refusal("Take the encounter over first, with /encounter gm and no options.")
        if not (self.add or self.hand_over or self.confirmed):
            question = "Take this encounter over? You will see its secrets, and the table is told."
            confirm = ButtonSpec("Confirm", SetGms(confirmed=True), Style.DANGER)
            return Outcome(answer=Say(question, [confirm]))
        text = "A member with Manage Server has taken this encounter over, as one of its GMs."
        if not encounter.gms:
            text = "This encounter had no GM, and has been taken over."
        gms = (user, *encounter.gms)
        return _in_public(encounter.but(gms=gms), text, gms)

"""What leaves an encounter to be used again: saved creatures, saved scenes and exports."""

import re
from collections.abc import Mapping
from unicodedata import normalize

from bot.formats.creature_keys import build_creature
from bot.formats.scene_file import read_scene, write_scene
from bot.formats.values import some_of
from bot.rules.model.board import Board
from bot.rules.model.creature import Creature
from bot.rules.model.ruleset import RULESETS
from bot.rules.model.scene import Scene
from bot.rules.model.traits import Condition
from bot.rules.refusal import Refusal
from bot.rules.turns.progress import Progress, progress_of
from bot.rules.words import fold, listed
from bot.table.command import ButtonSpec, Command, Outcome, Say, Style
from bot.table.commands.encounter.earlier import called, gms_fight
from bot.table.context import Group, TableContext
from bot.table.store import Fight
from bot.table.store.library import Shelf

_MOST_SENT = 10 * 2**20 - 2**16
_INNATE = (Condition.INCORPOREAL, Condition.UNARMED)


async def _written(
    table: TableContext, fight: Fight, scene: Scene, progress: Progress | None = None
) -> tuple[bytes, dict[str, bytes]]:
    pictures = await table.store.library.pictures(fight.key, scene.pictures)
    return write_scene(scene, pictures, progress), pictures


def _why_unloadable(scene: Scene) -> str | None:
    """Play allows a few things that a scene file does not, such as too many creatures."""
    try:
        read_scene(write_scene(scene, {}))
    except Refusal as refusal:
        return str(refusal)
    return None


def _rested(creature: Creature) -> Creature:
    """A creature without what one fight has done to it."""
    return creature.sheet_only().but(
        conditions=tuple(condition for condition in creature.conditions if condition in _INNATE),
        bonuses=tuple(bonus for bonus in creature.bonuses if not bonus.rounds),
    )


def _check_loads(scene: Scene) -> None:
    if why := _why_unloadable(scene):
        raise Refusal(f"I have not saved that, because it would not load again. {why}")


async def _shelved(table: TableContext, fight: Fight, shelf: Shelf) -> dict[str, str]:
    """The caller's names on a shelf, by their folded forms."""
    names = await table.store.library.names(fight.guild, table.caller.user, shelf)
    return {fold(name): name for name in names}


async def _shelve(
    table: TableContext, fight: Fight, shelf: Shelf, scene: Scene, besides: Mapping[str, int] = {}
) -> int:
    data, pictures = await _written(table, fight, scene)
    # The file holds a scene's pictures. A creature's is kept apart, to join with it.
    apart, title = (pictures, None) if shelf == "creature" else ({}, fight.encounter.name)
    library, user = table.store.library, table.caller.user
    text = data.decode()
    return await library.save(fight.guild, user, shelf, scene.name, text, apart, title, besides)


def even_if_ended(table: TableContext) -> TableContext:
    """The caller's seat at the channel's latest fight, to read it. It is never to be stored."""
    fight = table.record
    if not fight.encounter.ended:
        return table
    reopened = fight._replace(encounter=fight.encounter.but(ended=False))
    return TableContext(table.caller, reopened, table.store, table.dice)


class Keeping(Command):
    changes = False

    name: str | None = None
    replace: bool = False

    async def _keep(
        self, table: TableContext, fight: Fight, shelf: Shelf, scene: Scene, use: str
    ) -> Outcome:
        _check_loads(scene)
        old = (await _shelved(table, fight, shelf)).get(fold(scene.name))
        if old and not self.replace:
            question = f"You have a saved {shelf} called {old}. Replace it, or give another name."
            replace = ButtonSpec("Replace", self.but(name=scene.name, replace=True), Style.DANGER)
            return Outcome(answer=Say(question, [replace]))
        await _shelve(table, fight, shelf, scene)
        text = "Saved" if fight == table.fight else f"Saved {called(table, fight)}"
        text += f" as {scene.name}, in place of the old one" if old else f" as {scene.name}"
        return Outcome(
            answer=Say(f"{text}, for you on this server. Bring it back with {use} saved.")
        )

    def _name(self, usual: str) -> str:
        return build_creature({"name": self.name or usual}).name


def _meant(table: TableContext, who: Group) -> list[Creature]:
    """As for any group, but it may also have sides in it, such as `party`."""
    parts = re.split("[,;]", who) if isinstance(who, str) and not table.named(who) else []
    sides = {part: table.on_side(part) for part in parts if part.strip()}
    if not any(sides.values()):
        return table.group(who, dead_too=True)
    found = (
        [each for each in side if not each.summons] or table.group(part, dead_too=True)
        for part, side in sides.items()
    )
    return list({each.id: each for group in found for each in group}.values())


class SaveCreature(Keeping):
    who: Group = None

    async def run(self, table: TableContext) -> Outcome:
        table = even_if_ended(table)
        meant = _meant(table, self.who)
        known = [each for each in meant if table.view.knows(each)]
        secret = some_of(each.name for each in meant if not table.view.knows(each))
        if not known:
            raise Refusal(
                f"The figures of {secret} are not yours to know, so only a GM can save them."
            )
        pinned = self.but(who=tuple(each.id for each in meant))
        if len(meant) == 1:
            scene = self._scene(known[0])
            return await pinned._keep(table, table.record, "creature", scene, "/creature add")
        if self.name:
            raise Refusal("Several creatures are saved under their own names. Leave name out.")
        answer = await pinned._keep_all(table, known)
        left_out = f"\nLeft out, since only a GM knows their figures: {secret}." if secret else ""
        return Outcome(answer=answer._replace(text=f"{answer.text}{left_out}"))

    def _scene(self, creature: Creature) -> Scene:
        creature = _rested(creature).but(name=self._name(creature.name))
        board = Board.blank(creature.across, creature.across)
        rules = next(
            each for each in RULESETS.values() if each.game.purse is creature.turn.game.purse
        )
        return Scene(name=creature.name, rules=rules, board=board, creatures=(creature,))

    async def _keep_all(self, table: TableContext, creatures: list[Creature]) -> Say:
        shelved = await _shelved(table, table.record, "creature")
        if not self.replace and any(fold(each.name) in shelved for each in creatures):
            return self._asking(creatures, shelved)
        saved = dict[str, int]()
        for scene in map(self._scene, creatures):
            try:
                _check_loads(scene)
                saved[scene.name] = await _shelve(table, table.record, "creature", scene, saved)
            except Refusal as refusal:
                done = f"Saved {some_of(saved)}. " if saved else ""
                raise Refusal(f"{done}I stopped at {scene.name}. {refusal}") from None
        return Say(
            f"Saved {some_of(saved)}, for you on this server. "
            "Bring each back with /creature add saved."
        )

    def _asking(self, creatures: list[Creature], shelved: dict[str, str]) -> Say:
        old = [shelved[name] for each in creatures if (name := fold(each.name)) in shelved]
        buttons = [ButtonSpec("Replace", self.but(replace=True), Style.DANGER)]
        if new := tuple(each.id for each in creatures if fold(each.name) not in shelved):
            buttons.append(ButtonSpec("Save only the others", self.but(who=new)))
        return Say(f"You have saved {some_of(old)} before. Nothing has been saved yet.", buttons)


class SaveScene(Keeping):
    earlier: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        fight = await gms_fight(table, self.earlier, "save it, since it may hold secrets")
        scene = fight.encounter.scene()
        scene = scene.but(name=self._name(scene.name))
        return await self._keep(table, fight, "scene", scene, "/encounter start")


class Export(Command):
    changes = False

    earlier: str | None = None

    async def run(self, table: TableContext) -> Outcome:
        fight = await gms_fight(table, self.earlier, "export it, since it may hold secrets")
        scene = fight.encounter.scene()
        data, _ = await _written(table, fight, scene, progress_of(fight.encounter))
        if len(data) > _MOST_SENT:
            raise Refusal(
                "With its pictures, this scene is over the 10 MiB that Discord lets me send. "
                "Keep it with /encounter save, or remove the background first."
            )
        plain_letters = normalize("NFKD", scene.name).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[a-z0-9]+", plain_letters.lower())) or "scene"
        what = "the scene" if fight == table.fight else called(table, fight)
        text = f"Here is {what}, secrets included. Bring it back with /encounter start file."
        if why := _why_unloadable(scene):
            text += f"\n⚠️ It will not load as it is. {why}"
        return Outcome(answer=Say(text, file=(f"{stem}.toml", data)))


class ListSaved(Command):
    changes = False

    async def run(self, table: TableContext) -> Outcome:
        library, (user, guild, *_) = table.store.library, table.caller
        creatures = await library.names(guild or 0, user, "creature")
        scenes = await library.names(guild or 0, user, "scene")
        lines = (
            f"Your creatures here: {listed(creatures) or 'none; keep one with /creature save'}.",
            f"Your scenes here: {listed(scenes) or 'none; keep one with /encounter save'}.",
        )
        return Outcome(answer=Say("\n".join(lines)))


class DeleteSaved(Command):
    changes = False

    shelf: Shelf
    name: str
    confirmed: bool = False

    async def run(self, table: TableContext) -> Outcome:
        user, guild, *_ = table.caller
        if not self.confirmed:
            name = await table.store.library.find(guild or 0, user, self.shelf, self.name)
            confirm = ButtonSpec("Confirm", self.but(name=name, confirmed=True), Style.DANGER)
            return Outcome(
                answer=Say(f"Delete your saved {self.shelf} {name} for good?", [confirm])
            )
        name = await table.store.library.delete(guild or 0, user, self.shelf, self.name)
        return Outcome(answer=Say(f"Your saved {self.shelf} {name} is deleted."))

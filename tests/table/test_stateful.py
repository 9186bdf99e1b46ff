"""Random play through the referee: moves, any button, take-backs, undo and restarts."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bot.present.announcements import replies_to
from bot.present.narration import narrate
from bot.rules.model.actions import Action
from bot.rules.position.occupancy import in_the_way, walled
from bot.rules.position.view import view
from bot.table.command import Caller, Command
from bot.table.commands.act import Act
from bot.table.commands.creature.join import Claim
from bot.table.commands.encounter.life_cycle import Start
from bot.table.commands.move.typed import Move
from bot.table.commands.turn import Next
from bot.table.commands.undo import Undo
from bot.table.referee import Referee
from bot.table.store import Store

SCENE = b'''
map = """
.......
..#..~.
....~~.
.o.....
...w...
"""
walls = ["D1:D2 east"]
creatures = [
  { name = "Rogue", at = "B3", cmb = 4, cmd = 15, skills = { acrobatics = 7, swim = 2 } },
  { name = "Mage", at = "C4", cmb = 0, cmd = 11, skills = { acrobatics = 0, swim = 0 } },
  { name = "Orc", at = "C3", side = "foes", cmd = 14, attacks = 3 },
  { name = "Ogre", at = "F4", side = "foes", size = "large", cmb = 9, attacks = 3 },
  { name = "Lurker", at = "D3", side = "foes", hidden = true },
]
'''
GM = Caller(1, 1, 1)
CALLERS = {"Rogue": Caller(2, 1, 1), "Mage": Caller(3, 1, 1), "Orc": GM, "Ogre": GM, "Lurker": GM}
ACTIONS = [None, None, *map(Action, ("move", "withdraw", "tumble", "overrun", "barge", "crawl"))]
names = st.sampled_from(list(CALLERS))
squares = st.builds("{}{}".format, st.sampled_from("ABCDEFG"), st.integers(1, 5))


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.folder, self.dice = asyncio.Runner(), TemporaryDirectory(), Random(1)
        self.states, self.buttons = [], []
        self._open()
        self.do(GM, Start(data=SCENE))
        self.do(CALLERS["Rogue"], Claim(who=1))
        self.do(CALLERS["Mage"], Claim(who=2))
        self.states = self.states[-1:]

    def _open(self):
        self.stack, path = AsyncExitStack(), Path(self.folder.name) / "play.db"
        store = self.runner.run(self.stack.enter_async_context(Store.open(path)))
        self.referee = Referee(store, narrate, self.dice)

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()
        self.folder.cleanup()

    def stored(self):
        return self.runner.run(self.referee.store.fights.latest(GM.channel)).encounter

    def do(self, caller, command):
        """Runs a command as a button would carry it, and returns the buttons of its replies."""
        verdict = self.runner.run(self.referee.handle(caller, Command.decoded(command.encoded())))
        if verdict.outcome.restores:
            self.states.pop()
        elif verdict.outcome.encounter:
            self.states.append(verdict.outcome.encounter)
        replies = replies_to(verdict)
        posts = filter(None, (replies.private, replies.public, *replies.direct.values()))
        buttons = [offer for post in posts for row in post.rows for offer in row if offer.command]
        # A GM who overrules may put a creature anywhere.
        lawful = [each for each in buttons if each.label not in ("Overrule", "Ask the GM")]
        self.buttons += [(caller, each.command) for each in lawful if len(each.label) > 4]
        return {each.label: each.command for each in lawful}

    @rule(who=names, to=squares, action=st.sampled_from(ACTIONS))
    def move(self, who, to, action):
        buttons = self.do(CALLERS[who], Move(who=who, to=to, action=action))
        if confirm := buttons.get("Confirm"):
            self.do(CALLERS[who], confirm.but(untrained=True))

    @rule(who=names, action=st.sampled_from([Action.STAND, Action.CAST]))
    def act(self, who, action):
        self.do(CALLERS[who], Act(who=who, action=action))

    @precondition(lambda self: self.buttons)
    @rule(back=st.integers(1, 15), as_gm=st.booleans())
    def press_a_recent_button(self, back, as_gm):
        caller, command = self.buttons[-min(back, len(self.buttons))]
        self.do(GM if as_gm else caller, command)

    @rule(who=st.sampled_from(["Rogue", "Mage"]))
    def take_back(self, who):
        self.do(CALLERS[who], Undo())

    @precondition(lambda self: len(self.states) > 1)
    @rule()
    def undo(self):
        before = len(self.states)
        if confirm := self.do(GM, Undo()).get("Confirm"):
            self.buttons.pop()
            self.do(GM, confirm)
        assert len(self.states) == before - 1

    @rule()
    def next_round(self):
        self.do(GM, Next())

    @rule()
    def restart(self):
        self.runner.run(self.stack.aclose())
        self._open()

    @invariant()
    def what_is_stored_is_exactly_the_state_that_stands(self):
        assert self.stored().model_dump() == self.states[-1].model_dump()

    @invariant()
    def nobody_ends_where_they_may_not(self):
        encounter = self.states[-1]
        for creature in encounter.creatures:
            assert not walled(encounter.board, creature, creature.footprint)
            assert creature.hidden or not in_the_way(view(encounter), creature, creature.footprint)

    @invariant()
    def no_budget_is_overdrawn(self):
        for creature in self.states[-1].creatures:
            turn = creature.turn
            assert min(turn.moves, turn.others, turn.share, turn.feet) >= 0
            assert turn.used <= turn.game.purse.points


TestPlay = Play.TestCase
TestPlay.settings = settings(
    derandomize=True,
    deadline=None,
    max_examples=25,
    stateful_step_count=50,
    suppress_health_check=list(HealthCheck),
)

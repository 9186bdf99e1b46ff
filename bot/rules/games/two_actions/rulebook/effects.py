"""The rules of spells on creatures, and of summons."""

from bot.rules.games.book import Clause, P, R, Topic

TOPICS = {
    "effects": Topic(
        "Effects on creatures",
        Clause(P, "A spell needs range and a line of effect. An unwilling target has its save."),
        Clause(P, "Its caster must see a foe that it is cast on, or be able to touch it."),
        Clause(
            P,
            "Of bonuses of one type, only the best counts. Penalties, and dodge, circumstance and "
            "untyped bonuses, add up. The same effect twice counts once.",
        ),
        Clause(
            P,
            "A cure harms one that is immune as undead are, with a Will save for half. It does "
            "nothing to any other that has no Constitution.",
        ),
        Clause(P, "An effect ends just before the initiative count on which it began."),
        Clause(R, "A spell that takes a round to cast takes the whole turn, and works at once."),
        aliases="effect, bonus types, stacking, enlarge person",
    ),
    "summons": Topic(
        "Summons",
        Clause(
            P,
            "A summoned creature appears within close range, acts at once, and then acts on its "
            "caster's count. It vanishes when the spell ends, or at 0 hit points.",
        ),
        Clause(R, "Summoning takes the caster's whole turn, and the creature comes in that turn."),
        aliases="summon, summoning",
    ),
}

"""The rules of a turn and of the actions in it."""

from bot.rules.games.book import Clause, R, Topic
from bot.rules.games.dnd5e.rulebook.editions import S, in_2014, in_2024

TOPICS = {
    "turn": Topic(
        "The turn",
        Clause(
            S,
            "A turn has movement up to your Speed, one action, a bonus action if something grants "
            "one, and one free interaction with an object. A second interaction takes the "
            "action.",
        ),
        Clause(S, "Action Surge gives one more action, once in a turn."),
        Clause(
            R,
            "For Help, Hide, a potion or anything else that the bot does not know, spend "
            "`action`, `bonus action` or `interact` with `/act`. What it does, and how often it "
            "can be used, is left to the table.",
        ),
        aliases="action, actions, object interaction, Action Surge, Help, Utilize",
    ),
    "order": Topic(
        "Turn order",
        Clause(S, "In initiative the highest count goes first."),
        Clause(
            R,
            "A creature rolls d20 + its `initiative_bonus`, or else its Dexterity modifier. Ties "
            "go to the higher bonus, and then to a roll.",
        ),
        aliases="initiative, rounds, duration",
    ),
    "move": Topic(
        "Moving",
        Clause(
            S,
            "Moving is no action. You can split it round your action, and between the attacks of "
            "one action.",
        ),
        aliases="movement, splitting a move",
    ),
    "dash": Topic(
        "Dash",
        Clause(S, "A Dash takes your action, and adds your Speed to this turn's movement."),
        Clause(S, "With Cunning Action it can be a bonus action, so that you can Dash twice."),
        Clause(R, "The bot spends the bonus action if it can. It never dashes for you unasked."),
        aliases="Cunning Action",
    ),
    "disengage": Topic(
        "Disengage",
        Clause(
            S,
            "It takes your action. For the rest of the turn your movement provokes no opportunity "
            "attack.",
        ),
        Clause(S, "With Cunning Action or Nimble Escape it can be a bonus action."),
        Clause(R, "The bot spends the bonus action if it can."),
        aliases="retreat, Nimble Escape",
    ),
    "dodge": Topic(
        "Dodge",
        Clause(
            S,
            "It takes your action. Until your next turn, attackers that you can see have "
            "disadvantage, and your Dexterity saves have advantage.",
        ),
        Clause(S, "It does nothing while you are incapacitated, or your Speed is 0."),
        aliases="dodging",
    ),
    "bonus action": Topic(
        "Bonus actions",
        Clause(S, "You have at most one in a turn."),
        Clause(
            R,
            "`/attack` with `bonus` spends it on one attack. So does a listed spell that is cast "
            "as one.",
        ),
        Clause(
            R,
            "Whether anything grants it is your word. An off-hand weapon deals the damage that is "
            "on file for it.",
        ),
        aliases="two-weapon fighting, off-hand attack",
    ),
    "ready": Topic(
        "Ready",
        Clause(
            S,
            "Readying takes your action. Before your next turn you can spend your reaction to "
            "take one action, or to move up to your Speed. Your place in the order stays as it "
            "is.",
        ),
        Clause(
            R,
            "The table judges the trigger, and its player presses Act now. The readied move is "
            "`action:dash`.",
        ),
        Clause(
            R,
            "One that answers a move can cut that at a square. A readied attack on one who has "
            "moved comes after its first move. On one who has not, it comes after its attack or "
            "spell.",
        ),
        Clause(R, "In free order it lasts until its creature next acts in a later round."),
        aliases="readied action",
        cited_as="delay",
    ),
    "prone": Topic(
        "Prone, standing and crawling",
        Clause(
            S,
            "Dropping prone is free. Standing up costs half your Speed, and cannot be done at "
            "Speed 0. Neither provokes.",
        ),
        Clause(S, "While prone you crawl, and each square costs 5 ft more."),
        Clause(
            S,
            "Your attacks have disadvantage. Attacks on you have advantage from within 5 ft, and "
            "disadvantage from farther off.",
        ),
        aliases="stand up, crawl",
    ),
    "surprise": Topic(
        "Surprise and new fights",
        in_2014(
            S,
            "One who is surprised neither moves nor acts in its first turn, and has no reaction "
            "until that turn is over.",
        ),
        in_2024(
            S, "One who is surprised rolls initiative with disadvantage, and loses nothing else."
        ),
        Clause(R, "Each new fight rolls initiative afresh. The GM says who is surprised."),
        aliases="surprised, ambush",
    ),
    "checks": Topic(
        "Checks",
        Clause(S, "Athletics goes by Strength, and Acrobatics by Dexterity."),
        Clause(
            R,
            "With no bonus on file for either, the bot rolls the bare ability, if it has that "
            "score.",
        ),
        Clause(
            R,
            "A failed check stops you before its step. You keep the movement that you have not "
            "used.",
        ),
        Clause(
            R,
            "Advantage on a check, and what conditions do to one, are left to the table, except "
            "in a grapple or a shove.",
        ),
        aliases="dc, rolls, ability checks, skills, Athletics, Acrobatics",
    ),
    "player's word": Topic(
        "Other abilities",
        Clause(
            R,
            "The bot applies Agile, Cunning Action, Earth Glide, Evasion, Flyby, Hover, Nimble "
            "Escape and Pack Tactics, if they are among a creature's `feats`.",
        ),
        Clause(R, "It counts no spell slots, ammunition, recharges or legendary actions."),
        aliases="unprovoked, unhindered, feats, class features, weapon mastery, legendary actions",
    ),
}

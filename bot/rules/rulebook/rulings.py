"""Our rulings that hold in every game. They follow a game's own clauses on each topic."""

from bot.rules.areas.shapes import MAX_FEET
from bot.rules.games.book import Clause, R
from bot.rules.model.area import MAX_AREAS
from bot.rules.model.prompt import OPEN_FOR_ROUNDS
from bot.rules.triggers.searching import SEARCH_FEET

RULINGS = {
    "order": [
        Clause(
            R,
            "In free order anyone acts at any time, and the GM starts each round. In blocks, "
            "allies who are next to each other in initiative act together.",
        ),
        Clause(R, "In blocks, an unseen creature's turn opens with its side's block."),
        Clause(
            R,
            "Creatures of one side on one count act together. One that cannot act loses its turn. "
            "A timed effect ends with "
            "the last of so many of its bearer's turns, not counting one that it has had already.",
        ),
    ],
    "move": [
        Clause(
            R,
            "A move that you cannot pay for is refused, and you are told the farthest square of "
            "it in which you could stop. No part of a step is saved for later.",
        ),
    ],
    "checks": [
        Clause(
            R,
            "A DC that needs a figure which the GM has not given is never guessed. The roll is "
            "posted, the move stands, and the GM can cut it short.",
        ),
    ],
    "distance": [
        Clause(R, "A1 is at the top left, north is up, and a space is named by its top left."),
    ],
    "terrain": [
        Clause(
            R,
            "Rock (`#`), earth (`e`), walls and closed doors stop movement and attacks. A window "
            "stops movement and melee, but not sight.",
        ),
    ],
    "obstacles": [
        Clause(R, "A diagonal pays for a low wall only if both ways round its corner cross one."),
    ],
    "corners": [
        Clause(R, "A big creature needs the whole box around its old and new space to be clear."),
    ],
    "doors": [
        Clause(
            R,
            "The door must be within your reach, with nobody in the doorway. Door edges that "
            "lie end to end are one door, unless a wall meets them in between, or the map's "
            "file has them apart.",
        ),
        Clause(R, "A secret door is a wall until the GM reveals it."),
    ],
    "squeezing": [
        Clause(
            R,
            "A big creature keeps its length, so a squeezing Large one fills 1x2 squares. It "
            "narrows, widens and turns as part of a straight step.",
        ),
    ],
    "floors": [
        Clause(
            R,
            "Each square has a floor, in fives of feet above or below the map's own, and is solid "
            "below it. A creature's height is given above its floor. A big creature stands on the "
            "highest floor under it.",
        ),
        Clause(
            R,
            "Reach, flanks, cover, areas and flight use true heights. A flier keeps its true "
            "height as the floor changes, so it can cross a roof. A diagonal cannot cut the corner "
            "of a floor that is 10 ft higher.",
        ),
    ],
    "jump": [
        Clause(
            R,
            "A move has one jump, which lands no higher than it took off. An attack that stops "
            "the jumper in the air stops it at the take-off. The router offers a jump where that "
            "saves an action, and never takes one unasked.",
        ),
        Clause(R, "A jump of one square that drops no more than 5 ft costs what that step costs."),
    ],
    "falls": [
        Clause(
            R,
            "The bot rolls a fall for a creature with hit points on file. A pit with no floor "
            "given is a fall of 10 ft, and for reach and areas is level. One with a floor below "
            "the map's own is climbed like any other low ground.",
        ),
    ],
    "player's word": [
        Clause(
            R,
            "Any other ability is the player's word. A move may name enemies that it does not "
            "provoke, or ignore difficult ground. The post says so, and the GM can take it back.",
        ),
    ],
    "allies": [
        Clause(
            R,
            "Your own side are allies, and all others enemies. The side `neutral` is in "
            "everyone's way and attacks nobody.",
        ),
    ],
    "attacks": [
        Clause(
            R,
            "An attack is spent when it is marked as made, and counts against the round that "
            "provoked it. Until then, further ones are still announced. A creature's attacks "
            "come back when its turn starts.",
        ),
        Clause(R, f"An attack that nobody answers lapses after {OPEN_FOR_ROUNDS} more rounds."),
    ],
    "attack rolls": [
        Clause(R, "With no AC on file the GM judges the total. A GM can change any result."),
    ],
    "hit points": [
        Clause(R, "A foe is bloodied at half its hit points."),
    ],
    "grapples": [
        Clause(R, "Whoever holds a player's creature is known to be there, even if invisible."),
    ],
    "carrying": [
        Clause(
            R, "One who is carried cannot move, and threatens nothing. Either can let go, free."
        ),
    ],
    "effects": [
        Clause(
            R,
            "One that grows keeps some of its squares. With no room it stays its size, and has "
            "the rest of the effect.",
        ),
        Clause(R, "One whose spell of flight ends is put on the ground at once, unhurt."),
    ],
    "modes": [
        Clause(
            R,
            "Height is in feet above the floor, and stays until you change it. A creature is as "
            "tall as it is wide.",
        ),
    ],
    "burrow": [
        Clause(
            R,
            "It passes under terrain and creatures. Going under provokes like any step, and "
            "below ground it neither threatens nor is threatened.",
        ),
        Clause(R, "It stays under until it moves in another mode, or with `height:0`."),
    ],
    "areas": [
        Clause(
            R,
            "An area lies over the map. When it ends, the ground is as it was. One that rests on "
            "the floor follows it up or down.",
        ),
        Clause(R, "It goes into fog, but does not come out again into explored squares."),
        Clause(R, f"A map holds {MAX_AREAS} areas, each up to {MAX_FEET} ft in radius or length."),
    ],
    "saves": [
        Clause(R, "An area that is moved asks its save of each creature that it comes onto."),
    ],
    "auras": [
        Clause(R, "An unseen creature's aura does nothing until the creature is seen."),
    ],
    "hazards": [
        Clause(
            R, "Routes avoid hazards and checks as they avoid attacks, and you are asked first."
        ),
        Clause(
            R,
            "A trap stops a mover on its first square. The GM's foes pass over it, so that they "
            "do not give it away. Revealed, it is a hazard.",
        ),
    ],
    "special senses": [
        Clause(R, "No sense finds a creature that the GM has hidden."),
    ],
    "concealment": [
        Clause(
            R,
            "Mist or darkness round a hidden creature blocks no sight. One that itself hides its "
            "bearer is drawn.",
        ),
        Clause(
            R,
            "A preview takes every foe to see in the dark. One that does not makes no attack: "
            "the bot passes that up, or tells the GM to.",
        ),
    ],
    "locks": [
        Clause(R, "A locked door looks like any other, until it has been tried."),
        Clause(
            R,
            "Picking and forcing use the door's DC. With none, only a GM opens it. Foes have the "
            "keys.",
        ),
        Clause(R, "A portcullis is a door that does not block sight. With a DC it must be forced."),
        Clause(
            R,
            "While exploring, a picked door opens at once, and any of the party can work a door "
            "that a friend reaches, if it has a line to that friend and is within 30 ft.",
        ),
    ],
    "surprise": [
        Clause(
            R,
            "The dead, bystanders and foes under fog are left out. A foe joins when the fog leaves "
            "it, and anyone when the GM gives it a count. Hidden foes are in it, in secret.",
        ),
    ],
    "storeys": [
        Clause(
            R,
            "The two ends of a stair are neighbours. Those on them see, threaten and attack each "
            "other, with no cover from the map, and an enemy on one end bars the way. Nobody is "
            "pushed over.",
        ),
        Clause(R, "Nothing else is seen or reached between storeys: there are no balconies."),
        Clause(R, "A storey is a secret until one of the party has been there."),
    ],
    "searching": [
        Clause(
            R,
            "It is one secret Perception check, against each trap, secret door and hidden creature "
            f"that the searcher sees within {SEARCH_FEET} ft. With no bonus on file it is at +0.",
        ),
        Clause(
            R,
            "A hidden creature's DC is 10 + its Stealth. A creature has one try at each thing. "
            "The GM is told of a search near anything that has no DC.",
        ),
    ],
    "traps": [
        Clause(
            R,
            "A trap with a save or damage settles itself as it goes off, on whoever set it "
            "off and all who are in it, "
            "and is known from then on. Any other is the GM's to apply, and only its square is "
            "known. Either stays armed, and routes avoid what is known.",
        ),
    ],
    "mounts": [
        Clause(R, "A rider who is held keeps its mount from moving."),
        Clause(R, "A mount in sight keeps its own turn under an unseen rider."),
    ],
    "teleport": [
        Clause(R, "It stops short of anything hidden."),
    ],
    "delay": [
        Clause(R, "A foe whose turn passed unseen sets it off too, if it is then seen to take it."),
        Clause(
            R,
            "If an enemy has acted since, it can still be answered after its creature's next turn "
            "has begun, until that turn is used or over. Being late costs nothing.",
        ),
    ],
}

"""The words for each request that the state of play leaves no room for."""

from bot.rules.declined import Why

_LOCKED = "{who} cannot take that back, because %s. Ask a GM to take it back."
DECLINED = {
    Why.UNKNOWN_TARGET: "{who} does not know where that creature is. Name a square.",
    Why.STEP_STANDS: "{who}'s step can no longer be taken back. See /status.",
    Why.ROUTE_IS_STALE: "{who} has moved since that route was drawn. Use /move again.",
    Why.DONE_ALREADY: "{who} has ended its turn already.",
    Why.NOBODY_TO_ATTACK: "{who} can get at no enemy on its feet. For another, give target.",
    Why.ATTACK_ON_ITSELF: "{who} is the one attacking. Name another creature in target.",
    Why.TARGET_DEAD: "{other} is dead. Name another target.",
    Why.SWALLOWED: "{who} has been swallowed. Only what has swallowed it can be got at.",
    Why.NO_FOOTING: ("{who} has no footing for that. Attack, or use /act action:break free."),
    Why.NO_MANEUVER_WORKS: "No maneuver works on {other}.",
    Why.HOLD_FIRST: "{who} must be holding {other} first. Use maneuver:grapple.",
    Why.TOO_BIG_TO_SWALLOW: "{who} can only swallow a creature that is smaller than itself.",
    Why.PINNED_ALREADY: "{other} is pinned already. Keep the hold with maneuver:grapple.",
    Why.HANDS_FULL: ("{who} has its hands full. First use /act with release, or break free."),
    Why.HELD_ALREADY: "{who} is holding {other} already, and needs no roll to go on doing so.",
    Why.HELD_BY_ANOTHER: "{other} is held by another already.",
    Why.PRONE_ALREADY: "{other} is prone already.",
    Why.UNTRIPPABLE: "{other} cannot be knocked down.",
    Why.TOO_BIG_TO_SHIFT: ("{other} is more than one size larger than {who}, so that cannot work."),
    Why.HOLDING_NOBODY: "{who} is not holding {other}.",
    Why.HAUL_NEEDS_A_STANDARD: (
        "To move while it holds {other}, {who} needs a standard action, and has spent its own. "
        "Wait for its next turn, or use /act action:release."
    ),
    Why.WHOM_TO_CARRY: (
        "Whom does {who} pick up? Name a willing or helpless creature beside it in target."
    ),
    Why.CANNOT_BE_CARRIED: (
        "{who} cannot pick up {other}: it is larger, held, holding, mounted or bodiless."
    ),
    Why.UNWILLING: ("{other} is neither willing nor helpless. Try /attack maneuver:grapple."),
    Why.TOO_FAR_TO_CARRY: "{who} is not beside {other}. Move next to it first.",
    Why.ONLY_CARRIED: "{who} is only carried. Get down with /act action:release.",
    Why.THERE_ALREADY: "{who} is at {place} already.",
    Why.NO_ROOM_TO_APPEAR: (
        "{who} cannot appear at {place}. Name a free square that has been seen, with room for it."
    ),
    Why.PUSH_INTO_FOG: (
        "That would push {who} into unexplored ground. A GM can reveal it, or use /creature place."
    ),
    Why.NO_ROOM_TO_PUSH: "{who} has no room to go that way from {place}, so nothing has changed.",
    Why.RIDING: "{who} is mounted, and has no movement of its own. Move its mount, or dismount.",
    Why.MOUNTING_PRONE: "{who} is prone. Stand up first, with /act action:stand.",
    Why.ONE_OF_A_PAIR_HIDDEN: "Only one of {who} and {other} is hidden. Reveal or hide both first.",
    Why.MOUNTED_ALREADY: "{who} is riding or ridden already. Use /act action:dismount first.",
    Why.NOT_MOUNTED: "{who} is not mounted. To get on, use /act action:mount.",
    Why.WHICH_MOUNT: "Which mount? Put it in target: an ally beside {who}, and a size larger.",
    Why.MOUNT_TOO_SMALL: "{other} cannot carry {who}: a mount is at least one size larger.",
    Why.MOUNT_UNFIT: (
        "{other} will not carry {who}. A mount is on its feet, has no rider, and is yours, or an "
        "ally or a bystander that no player runs."
    ),
    Why.MOUNT_TOO_FAR: "{who} is not beside {other}. Move next to it first.",
    Why.NO_ROOM_TO_DISMOUNT: (
        "{who} cannot get off at {place}. Put a free square beside the mount in target."
    ),
    Why.HANGING: (
        "{who} is grabbing for the edge at {place}. Roll its Reflex save, and press Holds or Falls "
        "first: they are under /status."
    ),
    Why.QUICK_WITH_NO_ACTION: (
        "{who} has no move action left. Doing that quickly needs one, in case the check fails."
    ),
    Why.QUICK_ONTO_A_GIANT: (
        "{other} is more than a size larger than {who}, so that takes a move action. "
        "Use /act with mount or dismount."
    ),
    Why.NO_TRAP_KNOWN: (
        "{who} knows of no such trap here. Look for one with /act action:search. One at the "
        "other end of some stairs is reached from this end of them."
    ),
    Why.TRAP_TOO_FAR: "{who} cannot reach {other}, at {place}. Move next to it first.",
    Why.ON_ANOTHER_STOREY: (
        "{other} is on another storey than {who}. Only the two ends of a stair are neighbours. "
        "Get to it by the stairs, with /move."
    ),
    Why.NO_STAIRS: "No stairs that are known lead there. /map shows those that are.",
    Why.NOT_ON_STAIRS: (
        "Stairs are difficult ground, and {who} cannot take them with that action. Use a plain "
        "move."
    ),
    Why.NO_SHOVING_ON_STAIRS: "{other} cannot be shoved over stairs. Knock it down, or grapple it.",
    Why.STAIRS_BLOCKED: "{other} holds the other end of the stairs, so {who} cannot get by.",
    Why.NO_ROOM_ON_STAIRS: "{who} is too big for the other end of the stairs at {place}.",
    Why.ABOVE_THE_CEILING: "The ceiling leaves {who} no room at that height. Give a lower height.",
    Why.NO_DELAY_IN_FREE_ORDER: "In free order there is no need to delay: act when you like.",
    Why.NOBODY_TO_WAIT_FOR: "Nobody in sight acts before {who}'s next turn, so a delay is lost.",
    Why.TOO_LATE_TO_DELAY: "{who} has begun its turn, so cannot delay it. Try /act action:ready.",
    Why.CANNOT_ACT_NOW: "{who} cannot act just now. See /status.",
    Why.REACTION_SPENT: "{who} has spent its reaction, which a readied action takes.",
    Why.DROPPED_FIRST: (
        "{who} is down, but what it readied can still come first: use /attack or /cast. For "
        "anything else, ask the GM to press Take back under that attack, and then act."
    ),
    Why.NOT_BEFORE_IT_DROPPED: (
        "{who} is down, and could not have cast that before it dropped. Check its aim and range."
    ),
    Why.PROMPT_GONE: "That has been settled or taken back, or is too old to answer. See /status.",
    Why.ATTACK_GONE: "{who} has no attack now: the move was cut short before it.",
    Why.ANSWERED_ALREADY: "That has been answered already. A GM can /undo an answer.",
    Why.SQUARE_TAKEN: "{other} is in that square now. Move it, or choose again under /status.",
    Why.RECORD_GONE: "That has been taken back already, or its turn is over.",
    Why.NOT_THE_LATEST: "{who} has done more since. Take back the latest thing first.",
    Why.PLACED_SINCE: "The GM has moved {who} since, so that move stands.",
    Why.TURN_PASSED: _LOCKED % "the turn has passed on",
    Why.DIE_ROLLED: _LOCKED % "a die has been rolled",
    Why.FOUND_SOMETHING: _LOCKED % "it found something, or showed new squares",
    Why.ATTACK_ANSWERED: _LOCKED % "an attack or a question on it has been answered",
    Why.BUILT_ON: _LOCKED % "{other} has acted on it since",
    Why.CHANGED_SINCE: _LOCKED % "what it did has been changed since",
    Why.IN_THE_WAY: "{other} has taken {place} since. Ask a GM to take it back.",
}

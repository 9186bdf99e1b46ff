"""All the features, as the engine is given them."""

from bot.rules.actions.attack import attack
from bot.rules.actions.by_hand import AskToVoid, Edit, Stay, ask_to_void, edit, stay
from bot.rules.actions.cast import lay_area, shift_area
from bot.rules.actions.charming import cast
from bot.rules.actions.fights import explore, start_fight
from bot.rules.actions.hearing import Hear, hear
from bot.rules.actions.intents import (
    Act,
    Attack,
    Cast,
    Delay,
    EndTurn,
    Explore,
    Fight,
    Lay,
    Move,
    NextTurn,
    OpenDraft,
    Rest,
    SetOrder,
    SetSight,
    Shift,
    Summon,
    Walk,
)
from bot.rules.actions.looking import set_sight, with_knowledge_of
from bot.rules.actions.repeating import Repeat, repeat
from bot.rules.actions.resting import rest
from bot.rules.actions.summoning import summon
from bot.rules.actions.taking import take_act, take_move
from bot.rules.actions.turn import end_turn, open_draft, pass_turn, set_order
from bot.rules.actions.waiting import MakeUp, StepIn, delay, make_up, step_in
from bot.rules.actions.walk import walk
from bot.rules.actions.wounding import ChangeHp, change_hp
from bot.rules.engine.resolving import Engine, Trigger
from bot.rules.engine.results import Entered, Happening, Performed, RoundBegan, TurnBegan, TurnEnded
from bot.rules.happenings import Fell
from bot.rules.happenings.areas import AreaLaid
from bot.rules.happenings.spells import Harmed
from bot.rules.happenings.wounds import Damaged
from bot.rules.triggers.ambush import spot_ambushers
from bot.rules.triggers.areas import update_areas
from bot.rules.triggers.auras import sweep_with_auras, update_auras
from bot.rules.triggers.concentration import ask_to_concentrate, drop_concentration
from bot.rules.triggers.discoveries import report_door, report_secrets
from bot.rules.triggers.enchantments import (
    break_invisibility,
    end_with_the_round,
    shake_off,
    update_enchantments,
)
from bot.rules.triggers.falls import ask_about_lost_hold, ask_about_slip, check_falls
from bot.rules.triggers.games import change_game, get_over_surprise
from bot.rules.triggers.health import (
    land_hard,
    report_unseen_hits,
    strain_the_disabled,
    update_health,
)
from bot.rules.triggers.holds import lose_hold, update_holds
from bot.rules.triggers.joining import (
    give_distant_turns,
    join_fight,
    notice_recoveries,
    notice_victory,
)
from bot.rules.triggers.maneuvers import hurt_the_hauled, settle_maneuvers
from bot.rules.triggers.pits import dig_pits, jump_clear
from bot.rules.triggers.riders import share_charge, spend_riders_attack, update_riders
from bot.rules.triggers.saves import (
    give_second_chance,
    save_again,
    save_for_being_there,
    save_on_entering,
)
from bot.rules.triggers.searching import search
from bot.rules.triggers.sight import notice_arrivals, update_sight
from bot.rules.triggers.step_up import offer_step_up
from bot.rules.triggers.storeys import (
    carry_areas,
    find_storey,
    for_all_areas,
    on_each_storey,
    on_its_storey,
)
from bot.rules.triggers.traps import meet_traps, settle_disabling
from bot.rules.triggers.waiting import bar_delays, restore_turn, stop_waiting, wait_again
from bot.rules.triggers.waking import make_room
from bot.rules.turns.exploring import refresh_explorers
from bot.rules.turns.passing import advance_turn, reach_turn
from bot.rules.turns.timers import LostHold, count_down_early

_save_again = for_all_areas(save_again)
_TRIGGERS: dict[type[Happening], list[Trigger]] = {
    Performed: [
        report_secrets,
        report_door,
        search,
        settle_disabling,
        spend_riders_attack,
        share_charge,
        report_unseen_hits,
        settle_maneuvers,
        hurt_the_hauled,
        jump_clear,
        break_invisibility,
        land_hard,
        strain_the_disabled,
        ask_about_slip,
        give_second_chance,
        offer_step_up,
        stop_waiting,
        wait_again,
        restore_turn,
        ask_to_concentrate,
    ],
    Entered: [save_on_entering, meet_traps, sweep_with_auras],
    Harmed: [break_invisibility],
    AreaLaid: [break_invisibility],
    LostHold: [ask_about_lost_hold],
    Fell: [land_hard],
    Damaged: [ask_to_concentrate],
    TurnBegan: [
        count_down_early,
        stop_waiting,
        end_with_the_round,
        _save_again,
        save_for_being_there,
        shake_off,
    ],
    TurnEnded: [stop_waiting, _save_again, save_for_being_there, shake_off, lose_hold],
    RoundBegan: [_save_again],
}

ENGINE = Engine(
    handlers={
        Move: take_move,
        Act: take_act,
        Attack: attack,
        ChangeHp: change_hp,
        Walk: walk,
        Lay: lay_area,
        Shift: shift_area,
        Cast: cast,
        Summon: summon,
        EndTurn: end_turn,
        NextTurn: pass_turn,
        SetOrder: set_order,
        Fight: start_fight,
        Explore: explore,
        Rest: rest,
        Delay: delay,
        StepIn: step_in,
        MakeUp: make_up,
        Hear: hear,
        SetSight: set_sight,
        OpenDraft: open_draft,
        Edit: edit,
        Stay: stay,
        AskToVoid: ask_to_void,
        Repeat: repeat,
    },
    triggers={kind: list(map(on_its_storey, each)) for kind, each in _TRIGGERS.items()},
    watchers=[
        change_game,
        update_health,
        drop_concentration,
        on_each_storey(find_storey),
        on_each_storey(update_enchantments),
        on_each_storey(update_holds),
        on_each_storey(make_room),
        bar_delays,
        on_each_storey(dig_pits),  # Before a rider is thrown, so that it lands in the pit.
        on_each_storey(update_riders),
        on_each_storey(carry_areas),
        on_each_storey(update_sight),
        on_each_storey(spot_ambushers),
        notice_arrivals,
        on_each_storey(check_falls),
        join_fight,
        notice_victory,
        notice_recoveries,
        advance_turn,
        get_over_surprise,
        give_distant_turns,
        on_each_storey(update_areas),
        on_each_storey(update_auras),
        refresh_explorers,
    ],
    reach_turn=reach_turn,
    remember=with_knowledge_of,
    restart=Fight,
)

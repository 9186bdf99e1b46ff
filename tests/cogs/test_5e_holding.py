"""What the table is told of a spell that holds a foe."""

DUEL = """gm: /encounter start size:14x10 rules:5e 2024
gm: /creature add name:Orc at:F4 hp:40
gm: /creature edit who:Orc key:saves value:wis +0
bob: /creature add name:Wiz at:E4 hp:20
gm: /turn fight counts:Wiz 20, Orc 15"""
HOLD = "bob: /cast spell:hold person target:Orc dc:12"


async def test_a_hold_that_ends_within_its_own_post_is_told_in_order(table):
    await table.play(DUEL)
    faces = iter([4, 16])
    table.dice.randint = lambda low, high: next(faces)
    text = (await table.play(f"{HOLD} done:true")).public.text
    places = [text.index(part) for part in ("Failed", "loses its turn", "Saved", "no longer")]
    assert places == sorted(places)
    assert "bonus action left" not in text


async def test_a_caster_is_shown_to_concentrate_on_a_spell_that_is_on_a_foe(table):
    await table.play(DUEL)
    table.dice.randint = lambda low, high: 4
    await table.play(HOLD)
    assert "Concentrating on Hold person" in (await table.play("bob: /status who:Wiz")).text


async def test_a_choice_that_is_the_gms_own_calls_no_player(table):
    await table.play(
        f"""{DUEL}
        bob: /attack target:Orc maneuver:shove prone done:true
        gm: /move who:Orc to:L4 action:disengage""".replace("2024", "2014")
    )
    post = (await table.play("gm: [Hit]")).public
    assert ("The GM chooses" in post.text, post.pings) == (True, [])

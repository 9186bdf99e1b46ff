"""Quick taps on the demo's page, with the real bot, and the pictures that they leave behind."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest
from playwright.async_api import expect

from tests.offline.browser import PHONE, browsing, needs_chromium
from tests.offline.serving import demo_in_the_background

CREATURES = """\
gm: /creature add name:Orc at:B2 count:4
gm: /creature add name:Rogue at:B8 owner:player"""


@pytest.fixture(scope="module")
def address():
    with demo_in_the_background(sys.executable, "-m", "bot") as (address, _):
        yield address


async def test_a_picture_can_be_fetched_after_its_message_has_changed_or_gone(address):
    async with aiohttp.ClientSession(address, raise_for_status=True) as client:

        async def newest(do, **action):
            response = await client.post("do", json={"do": do, "who": "player", **action})
            return (await response.json())["messages"][-1]

        async def fetch(url):
            return await (await client.get(url)).read()

        await newest("afresh", sample=True)
        pad = await newest("send", text="/move")
        [picture] = pad["files"]
        drawn = await fetch(picture["url"])
        arrow = next(each for row in pad["rows"] for each in row if each["label"][0] in "↑⬆")
        assert picture not in (await newest("tap", message=pad["id"], id=arrow["id"]))["files"]
        assert await fetch(picture["url"]) == drawn
        await newest("afresh", sample=True)
        assert await fetch(picture["url"]) == drawn


@asynccontextmanager
async def late_answers(tab):
    """The page gets no answer until the block ends."""
    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await tab.page.route("**/do", hold, times=1)
    yield
    released.set()


async def middle_of(button):
    await button.scroll_into_view_if_needed()
    box = await button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def twice_before_the_answer(tab, button):
    spot = await middle_of(button)
    async with late_answers(tab):
        await tab.tap_at(*spot)
        await tab.tap_at(*spot)
    await tab.settle()


async def again_after_the_answer(tab, button):
    spot = await middle_of(button)
    await tab.tap_at(*spot)
    await tab.answered()
    await tab.tap_at(*spot)
    await tab.settle()


async def with_a_mouse(tab, button):
    x, y = await middle_of(button)
    await tab.page.mouse.click(x, y)
    await tab.answered()
    await tab.page.mouse.click(x + 3, y - 2)
    await tab.settle()


@needs_chromium
@pytest.mark.parametrize("double", [twice_before_the_answer, again_after_the_answer, with_a_mouse])
async def test_a_double_tap_presses_once_but_on_an_arrow(address, double):
    async with browsing(address, PHONE) as tab:
        asked = []
        tab.page.on("request", lambda sent: sent.method == "POST" and asked.append(sent))

        def button(name):
            return tab.page.get_by_role("button", name=re.compile(f"^{name}")).last

        async def presses(name):
            asked.clear()
            await double(tab, button(name))
            return sum(each.post_data_json["do"] != "suggest" for each in asked)

        await tab.press("Start afresh")
        assert await presses("Empty channel") == 1
        assert await presses("Or a blank map") == 1
        await tab.send(CREATURES)

        await tab.send("player: /move")
        assert await presses("[→➡]") == 2
        await expect(tab.newest).to_contain_text("B8 → D8")
        assert await presses("Confirm") == 1
        assert await presses("Cast") == 1

        await tab.send(
            "gm: /turn order kind:initiative counts:Orc 1 9, Orc 2 8, Orc 3 7, Orc 4 6, Rogue 5"
        )
        for due in ("Orc 2", "Orc 3"):
            assert await presses("Done") == 1
            await expect(tab.newest).to_contain_text(re.compile(f"{due}.s turn"))

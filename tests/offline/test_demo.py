"""`fivefoot demo`: its sample round, and its page in a real browser."""

import re
import socket
import sys

import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from bot.__main__ import app
from tests.offline.browser import DESKTOP, PHONE, browsing, needs_chromium
from tests.offline.serving import demo_in_the_background


def test_the_sample_round_shows_what_the_bot_is_for(tmp_path):
    result = CliRunner().invoke(app, ["demo", "--no-serve", "--out", str(tmp_path)])
    assert result.exit_code == 0, result.output
    shown = ("🚫", "C7 → F7", "[Confirm]", "Ogre hits Rogue", "hits Ogre for", "40 miles")
    assert re.search(".*".join(map(re.escape, shown)), result.stdout, re.DOTALL), result.stdout
    assert len(list(tmp_path.glob("*map.png"))) >= 3


def test_a_port_that_is_taken_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(app, ["demo", "--port", str(taken.getsockname()[1])])
    [line] = result.stderr.splitlines()
    assert (result.exit_code, "Try another --port" in line) == (1, True)


README_LINES = """gm: /encounter start size:12x10
gm: /creature add name:Rogue at:B7 owner:player"""


@needs_chromium
async def test_a_newcomer_plays_on_a_phone_and_on_a_desktop(tmp_path):
    with demo_in_the_background(sys.executable, "-m", "bot") as (address, _):
        async with browsing(address, PHONE) as tab:
            await follow_the_tips(tab)
            await start_afresh(tab)
            await tap_the_pad_five_times_on_one_spot(tab)
            await read_a_direct_message(tab)
            await tab.page.set_viewport_size(DESKTOP)
            await type_with_suggestions(tab)
            await export_and_import(tab, tmp_path / "scene.toml")


async def follow_the_tips(tab):
    await expect(tab.newest).to_contain_text("Round 2")
    tips = tab.page.get_by_role("region", name="What to try").get_by_role("button")
    await expect(tips.first).to_be_in_viewport(ratio=1)
    await expect(tips.last).to_be_in_viewport(ratio=1)
    for tip in await tips.all():
        command = re.search(r"/\w+", await tip.text_content())[0]
        await tip.tap()
        await tab.settle()
        await expect(tab.newest).to_contain_text(f"used {command}")
        await expect(tab.newest).not_to_contain_text("🚫")
        await tab.press("What to try")


async def start_afresh(tab):
    await tab.press("Start afresh")
    await tab.press("Empty channel")
    await expect(tab.messages).to_have_count(0)
    await tab.send(README_LINES)
    await expect(tab.newest).to_be_in_viewport(ratio=0.99)
    await tab.send("/creature add name:Goblin at:H8 hidden:true")
    await expect(tab.newest).to_contain_text(re.compile("Goblin at H8.*Only you can see this"))
    await expect(tab.newest).to_be_in_viewport(ratio=0.99)
    await expect(tab.newest.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)


async def tap_the_pad_five_times_on_one_spot(tab):
    await tab.send("player: /move")
    await expect(tab.log).not_to_contain_text("Goblin")
    arrow = tab.newest.get_by_role("button", name=re.compile("^[→➡]"))
    spot = await arrow.bounding_box()
    for tap in range(5):
        await tab.tap_at(spot["x"] + spot["width"] / 2, spot["y"] + 4)
        if tap < 3:  # The last two come without waiting.
            await tab.settle()
    await tab.settle()
    await expect(tab.newest).to_contain_text("B7 → G7")
    assert await arrow.bounding_box() == pytest.approx(spot, abs=1)
    await tab.press("Confirm")
    await expect(tab.newest).not_to_contain_text("Only you")


async def read_a_direct_message(tab):
    await tab.send("/move to:F7")
    await expect(tab.log).not_to_contain_text("Goblin")
    await tab.press(re.compile(r"^gm\s*1$"))
    direct = tab.messages.filter(has_text="Direct message")
    await expect(direct).to_contain_text(re.compile("#table.*Leaving G7 provokes Goblin"))
    await expect(direct).to_be_in_viewport(ratio=0.99)
    await direct.get_by_role("button", name="No attack").tap()
    await expect(direct.last).to_contain_text("Goblin makes no attack")
    assert await tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


async def type_with_suggestions(tab):
    await tab.line.press_sequentially("/stat")
    await tab.page.get_by_role("option", name="/status").click()
    await tab.page.get_by_role("option", name="who:").click()
    await expect(tab.page.get_by_role("option", name="Rogue")).to_be_visible()
    await tab.line.press_sequentially("Gob")
    await expect(tab.page.get_by_role("option")).to_have_count(1)
    await tab.line.press("Tab")
    await tab.line.press("Enter")
    await expect(tab.newest).to_contain_text("used /status who:Goblin")
    await expect(tab.newest).to_be_in_viewport()


async def export_and_import(tab, path):
    await tab.send("/encounter export")
    async with tab.page.expect_download() as download:
        await tab.newest.get_by_role("link").click()
    await (await download.value).save_as(path)
    await tab.press("Start afresh")
    await tab.press("Empty channel")
    await tab.page.locator("input[type=file]").set_input_files(path)
    await tab.send("/encounter start")
    await expect(tab.log).to_contain_text("Rogue F7")

"""The demo's page in Chromium."""

import shutil
from contextlib import asynccontextmanager
from itertools import count

import pytest
from playwright.async_api import async_playwright, expect

PHONE = {"width": 390, "height": 760}
DESKTOP = {"width": 1280, "height": 800}

_CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_PATIENCE_MS = 30_000
_LISTEN = "() => ({click: new Promise(hear => addEventListener('click', () => hear(), true))})"

needs_chromium = pytest.mark.skipif(not _CHROMIUM, reason="needs chromium")


class Tab:
    """Its clock moves only when a test says so, so no load on the machine makes a tap slow."""

    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log")
        self.messages = self.log.get_by_role("article")
        self.newest = self.messages.last
        self.line = page.get_by_role("textbox", name="Message")
        self._seconds = count(1)

    async def answered(self):
        await expect(self.log).to_have_attribute("aria-busy", "false")

    async def settle(self):
        """Wait for the answer, and take a second to read it."""
        await self.answered()
        await self.page.clock.set_fixed_time(next(self._seconds))

    async def tap_at(self, x, y):
        """Returns once the page has had the click, which follows the touch by itself."""
        heard = await self.page.evaluate_handle(_LISTEN)
        await self.page.touchscreen.tap(x, y)
        await heard.evaluate("({click}) => click")

    async def send(self, text):
        await self.line.fill(text)
        await self.line.press("Enter")
        await self.settle()

    async def press(self, name):
        await self.page.get_by_role("button", name=name, exact=True).last.tap()
        await self.settle()


def _placed(said):
    return f"{said.text} at {said.location['url']}"


@asynccontextmanager
async def browsing(address, size):
    """The page must log no error, and ask for nothing from elsewhere."""
    expect.set_options(timeout=_PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=_CHROMIUM, args=_QUIET)
        page = await browser.new_page(viewport=size, has_touch=True, is_mobile=True)
        page.set_default_timeout(_PATIENCE_MS)
        errors, asked = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: said.type == "error" and errors.append(_placed(said)))
        page.on("request", lambda request: asked.append(request.url))
        await page.clock.set_fixed_time(0)
        await page.goto(address)
        tab = Tab(page)
        await tab.settle()
        yield tab
        await browser.close()
    assert not errors, errors
    assert all(url.startswith(address) for url in asked)

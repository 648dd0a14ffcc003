import aiohttp
import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import BROWSERS, PATIENCE, chromium
from tests.support.programs import need


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    async with chromium(need(*BROWSERS)) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser):
    """A script's error, or a breach of the content security policy, fails the test."""
    page = await browser.new_page(viewport={"width": 960, "height": 540}, reduced_motion="reduce")
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    await page.close()
    assert faults == []

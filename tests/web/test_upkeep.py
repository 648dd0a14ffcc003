"""Stats, checks, repairs, forgetting and a new key, from the page of a bot that is running."""

import asyncio
import csv
import errno
import threading

import aiohttp

from bot.engine.people import Person
from bot.platforms.console import read_line
from bot.runtime.addresses import control_key
from bot.storage.forgetting.forget import forget
from bot.storage.game.verify import verify
from bot.web.settings import upkeep_routes
from eventstore import DISK
from tests.support.mods import CHANNEL, bearing, shared_bot
from tests.support.twitch import until

NAMES = "Zebedee", "Bob", "ねこ", "=1+1"


async def play(live, names=NAMES):
    await live.begin("russian", names)
    await live.play_until()


def files_naming(data, name):
    files = (path for path in data.rglob("*") if path.is_file() and path.suffix != ".lock")
    return [path.name for path in files if name.lower().encode() in path.read_bytes().lower()]


def damage(path, line):
    lines = path.read_bytes().split(b"\n")
    lines[line - 1] = lines[line - 1].replace(b'"at":"2', b'"at":"1')
    path.write_bytes(b"\n".join(lines))


async def check(live, **query):
    more = "".join(f"&{name}={value}" for name, value in query.items())
    return (await live.ask(f"/api/upkeep/check?folder={CHANNEL}{more}"))[1]


async def test_stats_come_as_a_file_that_excel_reads_rightly(tmp_path):
    async with shared_bot(tmp_path) as live:
        await play(live)
        path = f"/api/upkeep/stats?folder={CHANNEL}"
        for period in ("all", "month"):
            file = await live.http.get(
                f"{live.origin}{path}&of={period}", headers=bearing(live.key)
            )
            text = (await file.read()).decode("utf-16-le")
            assert (text[:9], text[-2:]) == ("\ufeffchannel\t", "\r\n")
            assert file.content_disposition.filename == f"{CHANNEL}-stats.csv"
            names = {row["name"] for row in csv.DictReader(text.splitlines(), delimiter="\t")}
            assert names == {"Zebedee", "Bob", "ねこ", "'=1+1"}
        assert "Nobody has finished" in (await live.ask(f"{path}&of=night"))[1]["problem"]
        assert (await live.ask("/api/upkeep/stats?folder=../logs"))[0] == 404
        damage(live.channel.folder.channel_log, 1)
        assert "Press Check, then Repair" in (await live.ask(path))[1]["problem"]


async def test_every_game_is_checked_a_few_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(upkeep_routes, "GAMES_AT_A_TIME", 2)
    async with shared_bot(tmp_path) as live:
        for _ in range(3):
            await play(live)
        damage(live.channel.folder.game(1), 3)
        assert await check(live) == {"reports": [], "games": 2, "left": 1, "before": 2}
        rest = await check(live, before=2)
        faults = [(each["game"], each["repairable"]) for each in rest["reports"]]
        assert (faults, rest["games"], rest["left"]) == ([(1, True)], 1, 0)
        (report,) = (await check(live, game=2))["reports"]
        assert (report["sound"], report["repairable"]) == (True, False)
        assert verify(live.channel.folder.game(2)).hashes[0] in report["lines"][-1]
        for game in ("4", "0", "x"):
            assert "no such game" in (await check(live, game=game))["problem"]


async def test_the_game_in_play_and_the_channels_log_are_repaired_and_play_goes_on(tmp_path):
    async with shared_bot(tmp_path) as live:
        await live.begin("russian chambers=50")
        await live.say("host: !rr next", "host: !rr block Troll")
        folder, last = live.channel.folder, len(live.match.records)
        damage(folder.game(1), last)
        damage(folder.channel_log, len(live.channel.files.channel_log.records))
        assert [each["game"] for each in (await check(live))["reports"]] == [0, 1]

        _, repaired = await live.ask("/api/upkeep/repair", {"folder": CHANNEL, "game": 1})
        assert f"kept {last - 1} records" in repaired["lines"][0]
        assert len([*folder.path.glob("*.backup-1")]) == 2
        assert len(live.match.records) == last - 1
        await live.play_until()
        assert (await check(live))["reports"] == []
        assert (await live.ask("/api/upkeep/repair", {"folder": CHANNEL, "game": 9}))[0] == 409


async def test_somebody_is_named_first_and_then_forgotten_by_the_files_and_the_pages(tmp_path):
    async with shared_bot(tmp_path) as live:
        await play(live)
        await live.begin("russian chambers=50", NAMES)
        await live.say("host: !rr next", "host: !rr next")
        paths = "/api/games", "/api/games/1/moves", "/api/games/2/moves", "/api/players?find=e"
        paths += (f"/api/v1/channels/{CHANNEL}",)

        async def pages():
            answers = [await live.ask(path) for path in paths]
            assert {status for status, _ in answers} == {200}
            return str(answers).lower()

        _, found = await live.ask("/api/upkeep/who", {"name": " @zebedee"})
        assert found["people"] == [
            {"sought": "zebedee", "names": ["Zebedee"], "folders": [CHANNEL]}
        ]
        assert "zebedee" in await pages()
        assert files_naming(live.data, "Zebedee")

        answer = await live.ask("/api/upkeep/forget", {"name": "zebedee"})
        assert answer == (200, {"is_complete": True, "notes": []})
        assert "zebedee" not in await pages()
        await live.play_until()
        await play(live, NAMES[1:])
        assert (await check(live))["reports"] == []
    assert files_naming(live.data, "Zebedee") == []


async def test_a_move_typed_while_somebody_is_forgotten_counts_afterwards(tmp_path, monkeypatch):
    has_begun, may_end = threading.Event(), threading.Event()

    def held(*given, **options):
        has_begun.set()
        may_end.wait()
        return forget(*given, **options)

    monkeypatch.setattr(upkeep_routes, "forget", held)
    async with shared_bot(tmp_path) as live:
        await play(live)
        await live.begin("russian chambers=50")
        mover, before = live.on_turn, len(live.match.records)
        forgetting = asyncio.create_task(live.ask("/api/upkeep/forget", {"name": "Zebedee"}))
        try:
            await until(has_begun.is_set)
            live.console.type(read_line(f"{mover}: !pull"))
        finally:
            may_end.set()
        assert (await forgetting)[0] == 200
        await until(lambda: len(live.match.records) > before)
        assert live.match.records[before].by.name == mover
        assert live.channel.view.offline is None


async def test_a_name_that_fits_nobody_or_two_people_changes_nothing(tmp_path):
    async with shared_bot(tmp_path) as live:
        await play(live)
        await live.say("host: !rr open")
        namesake = Person("another", "bob2", "Bob")
        await live.channel.request(
            live.runtime.settings.theme.parser.parse("!join"), person=namesake
        )
        for path in ("who", "forget"):
            for name, status in (("Zachary", 404), (" @ ", 422)):
                assert (await live.ask(f"/api/upkeep/{path}", {"name": name}))[0] == status
        assert (await live.ask("/api/upkeep/forget", {"name": "Bob"}))[0] == 409
        assert not verify(live.channel.folder.game(1)).edited

        people = (await live.ask("/api/upkeep/who", {"name": "Bob"}))[1]["people"]
        (second,) = (each for each in people if "bob2" in each["names"])
        await live.ask("/api/upkeep/forget", {"name": second["sought"]})
        assert (len(people), files_naming(live.data, "bob2")) == (2, [])
        assert f"{CHANNEL}-1.jsonl" in files_naming(live.data, "Bob")


async def test_a_file_that_still_names_them_is_reported(tmp_path):
    async with shared_bot(tmp_path) as live:
        await play(live)
        (live.data / "winners.txt").write_text("@Zebedee")
        _, done = await live.ask("/api/upkeep/forget", {"name": "Zebedee"})
        assert not done["is_complete"]
        assert "winners.txt" in done["notes"][0]
        (live.data / "winners.txt").unlink()
        assert (await live.ask("/api/upkeep/who", {"name": "Zebedee"}))[0] == 200
        assert (await live.ask("/api/upkeep/forget", {"name": "Zebedee"}))[1]["is_complete"]


async def test_a_new_key_ends_the_old_ones_pages_and_nobody_elses(tmp_path):
    async with shared_bot(tmp_path) as live:
        mods_key = live.invites.make("Mia")
        feed = await live.http.ws_connect(f"{live.origin}/feed?key={live.key}")
        overlay = await live.http.ws_connect(f"{live.origin}/feed")
        stream = await live.listen()
        key = (await live.ask("/api/upkeep/key", {}))[1]["key"]
        assert key == control_key(live.data) != live.key
        statuses = [(await live.api(key=each))[0] for each in (live.key, key, mods_key)]
        assert statuses == [401, 200, 200]
        async for _ in feed:
            pass
        await stream.read()
        await live.say("host: !rr open")
        while '"lobby"' not in (message := await overlay.receive()).data:
            assert message.type is aiohttp.WSMsgType.TEXT


async def test_a_key_that_cannot_be_saved_leaves_the_old_one_working(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with shared_bot(tmp_path) as live:
        with monkeypatch.context() as full:
            full.setattr(type(DISK), "put", fail)
            status, refused = await live.ask("/api/upkeep/key", {})
        assert (status, (await live.api())[0]) == (409, 200)
        assert "No space left" in refused["problem"]

"""One channel of the world, and the life in its chat."""

import asyncio
from contextlib import suppress
from functools import partial
from math import inf

from bot.engine.events import Missed, Restored
from bot.platforms.protocol import Connected, Disconnected, HearingChanged, Moderated, Quit, Said
from bot.storage.folders import ChannelFolder, channel_key
from tests.simulation import disputes, ghosts, honours, people, speech, standings
from tests.simulation.auditor import Auditor
from tests.simulation.commands import Commands
from tests.simulation.index_file import IndexFile
from tests.simulation.promises import promise
from tests.simulation.services import NEWS_TAKES, Ban, Room

LONGEST_GAME = 6 * 3600
TIME_TO_LIFT = 30  # Seconds of health in which a ban that is due to end must have ended.
TIME_TO_COUNT = 10  # The same, for the standings to be right.
TIME_TO_ANSWER = 90  # Seconds, for a request, however things stand.
LULL = 150  # Seconds in which nobody types.
OPENING = "!rr open"


class Channel:
    def __init__(self, name, service, world):
        self.room = Room(name, service, world, self)
        self.folder = ChannelFolder(world.data, channel_key("sim", name), world.disk)
        self.auditor = Auditor(self.folder)
        self.commands = Commands(lambda: self.auditor.durable(self.folder.channel_log))
        self.results = standings.Results(self.folder)
        self.disputes = disputes.Disputes(world.tally)
        self.moments = {}  # Of each game that is closed.
        self.index = IndexFile(self.folder, world)
        self.driver = None
        self.closed = 0  # Games.
        self.may_have_missed_the_end = False
        self._world = world
        self._random = world.random
        self._counts = {}  # Of each game that is closed.
        self._is_count_due = False
        self._lost = []  # What the bot had yet to send when it last died.
        self._opened_at = self._unheard_since = world.now
        self._may_be_waived = False  # A `!rr resume` that came late, or twice, lets the clock run.

    @property
    def context(self):
        return self.driver._core.context

    def attach(self, driver):
        self.driver, self.room.up = driver, True
        driver.subscribers.add(self._follow_default_moves)
        self.auditor.note_game(self.context)
        self.auditor.excuse(self._lost, before=self.context.number)

    def detach(self, *, had_room_to_save):
        self.commands.bot_ended(had_room_to_save=had_room_to_save)
        self.index.bot_ended()
        self.disputes.forget_late_try()
        if self.driver:
            self._lost = self._unsent
        self.driver = None
        self.room.go_down()

    @property
    def _unsent(self):
        return self.driver._send_queue._parts

    def check(self):
        if self.driver is None:
            return
        context, trouble = self.context, self.driver._core.trouble
        self.auditor.note_game(context)
        self.may_have_missed_the_end |= bool(trouble)
        self.disputes.check_late_try(context, is_at_rest=self._is_at_rest)
        if not self._world.saving:
            self._check_nights()
        if context.match and not self._world.saving:
            self._close_old_games()
            self._check_bans()
            if context.match.over and context.match.private_hands:
                self.disputes.check_hands(self.driver.view, is_final=not self.keeps_hands)
            is_due = self._is_count_due or self._random.random() < self._diligence
            if is_due and not (trouble or self.auditor.moved):
                self.auditor.compare_with_replay(context)
                self._check_standings()
        since = self.room.blocked
        self.room.blocked = {
            name: since.get(name, self._world.now) for name in context.state.blocks
        }

    @property
    def _is_at_rest(self):
        return not (self._world.saving or self.driver._queue or self.driver._core.trouble)

    @property
    def keeps_hands(self):
        match = self.driver and self.context.match
        return match and match.private_hands and not self.commands.is_final(self.context.number)

    def posted(self, lines):
        """On their way to chat."""
        context = self.context
        self.commands.posted(lines, context.state)
        for line in (each for each in lines if each.key == "titles.new"):
            if context.match.over and self.closed == context.number - 1:
                honours.check_news(line, self._by_game(), self.commands.nights)
                self._world.tally["new titles"] += 1

    def _by_game(self):
        counts = self._counts | {self.context.number: standings.count(self.context.match)}
        return {number: each for number, each in counts.items() if each}

    @property
    def _diligence(self):
        """The share of steps at which the logs are read again, which takes longer as they grow."""
        return min(0.05, 1 / len(self.context.match.records))

    def _check_nights(self):
        self.commands.compare(self.context.state)
        if not self.auditor.moved and (ended := self.results.count(self.commands.nights)):
            self._world.tally["nights"] += ended
            self.results.compare(self.driver, self.commands.nights)

    def _check_standings(self):
        context, self._is_count_due = self.context, False
        is_settled = self._world.now > self._world.healthy_since + TIME_TO_COUNT
        if is_settled and self.closed == context.number - 1:
            by_game, player = self._by_game(), self._random.choice(context.match.players or ["zed"])
            standings.compare(self.driver, by_game, self.commands)
            ask = partial(standings.ask, self.driver)
            honours.check_titles(ask, player, by_game, self.commands.nights)
            self.results.compare(self.driver, self.commands.nights)
            self._world.tally["standings compared"] += 1

    def _follow_default_moves(self, committed):
        for record in (each.record for each in committed):
            for player in (event.player for event in record.of(Missed)):
                if self._random.random() < 0.5:
                    self._world.start(self._type_late(player, record))
                if player in self.room.unheard:
                    is_news = self._world.now < self._unheard_since + NEWS_TAKES
                    excused = is_news or self._may_be_waived
                    promise(excused, f"the bot moved for {player}, who could not be heard")

    async def _type_late(self, player, record):
        await asyncio.sleep(self._random.uniform(0.2, 6))
        if self.room.up and not self.room.silenced(player):
            said = self.disputes.late_move(self.driver, player, record, is_at_rest=self._is_at_rest)
            if said:
                self._hear(said)

    def _close_old_games(self):
        while self.closed < self.context.number - 1 and self._can_be_audited(self.closed + 1):
            self.closed += 1
            match = self.auditor.close_game(self.closed)
            self._opened_at = self._world.now
            self._counts[self.closed] = standings.count(match)
            self.disputes.close_game(match, self.commands.tries[self.closed])
            listed = honours.check_moments(match, self.closed, self.context, self.results.champion)
            self.moments[self.closed] = listed
            self._world.tally.update(f"moments: {kind}" for _, kind in listed.values())
            self._world.tally["ghosts' rolls"] += ghosts.check(match)
            self._world.tally.update(
                {"games": 1, f"{match.game.name} games": 1, "records": len(match.records)},
                rewinds=match.rewinds,
                undos=sum(len(record.of(Restored)) for record in match.records),
                volleys=match.board.volleys_closed,
                crowds=len(match.board.seated) > 30,
                returns=match.board.returned is not None,
                unattended=match.unattended,
            )

    def _can_be_audited(self, game):
        """`!rr auto` right behind a last move opens the next game before the result is sent."""
        return not (self.auditor.moved or game in self.auditor.results_in(self._unsent))

    def _check_bans(self):
        context, now = self.context, self._world.now
        for player, ban in list(self.room.bans.items()):
            if ban.until <= now and self.room.traits.timeouts_expire:
                del self.room.bans[player]
                continue
            match = context.match
            is_back = match and (player not in match.board.out or match.is_ghost(player))
            # Once it has been away, the bot can tell a clock put forward from a sleep no longer.
            seems_over = ban.gaps < self.room.gaps and ban.until <= now + ban.clock_gained
            rewound = ban.game == context.number and is_back and not seems_over
            if rewound or ban.until <= now:
                ban.undeserved_since = min(ban.undeserved_since, now)
            elif ban.game == context.number:
                ban.undeserved_since = inf
            overdue = now - max(ban.undeserved_since, self._world.healthy_since)
            promise(overdue < TIME_TO_LIFT, f"{player}'s timeout outlived its time or its rewind")

    def live(self):
        """Somebody does something, and then somebody else will."""
        world, random = self._world, self._random
        promise(world.now - self._opened_at < LONGEST_GAME, "a game did not end")
        if self._idle_game and random.random() < 0.4:
            world.later(LULL, self._watch_the_lull)
            return
        world.later(45 if random.random() < 0.04 else random.expovariate(0.4), self.live)
        if self.driver is None or not self.room.up:
            if self.room.bans and random.random() < 0.3:
                self._moderate_unseen(random.choice([*self.room.bans]))
            return
        if world.mishap("lost connections", 0.02 if self.room.bans else 0.002):
            self.disconnect()
        elif world.mishap("chat filters", 0.002):
            self.room.filtering = random.choice((1, 1, 2))
            world.later(random.uniform(5, 40), lambda: setattr(self.room, "filtering", 0))
        elif not self.room.unheard and world.mishap("chat modes", 0.004):
            self._shut_out(set(random.sample(people.PLAYERS[:5], 3)))
        elif random.random() < (0.1 if self.room.bans else 0.005):
            self._moderate(random.choice([*self.room.bans, random.choice(people.PLAYERS[:5])]))
        elif self.room.bans and random.random() < 0.1:
            self._type("host", f"!rewind {random.choice([*self.room.bans])}")
        elif random.random() < 0.004:
            self.driver.submit(Quit(random.choice(people.PLAYERS)))
        elif world.mishap("moves of files", 0.001):
            self._move_files()
        elif world.may_scan and world.mishap("virus scans", 0.05):
            world.scan(map(self.folder.game, range(1, self.context.number + 1)))
        elif world.mishap("harms to the index", 0.01):
            self._is_count_due = self.index.meddle()
        elif random.random() < (0.01 if world.is_a_show else 0.05):
            self.host()
        else:
            for line in self._next_lines():
                self._type(*line)

    @property
    def _idle_game(self):
        """The number of one that auto play has opened, and nobody has joined."""
        match = self.driver and self.context.state.auto and self.context.match
        return match and match.waits_for_a_join and self.context.number

    def _watch_the_lull(self):
        """By now, all that came before it has been saved."""
        world, written, game = self._world, self.commands.unasked, self._idle_game

        def end():
            if game and game == self._idle_game and world.healthy_since < world.now - 2 * LULL:
                promise(self.commands.unasked == written, "idle auto play wrote to the log")
                world.tally["lulls"] += 1
            self._opened_at = world.now
            self.live()

        world.later(LULL, end)

    def host(self):
        """Any command for the channel. In a game it comes right behind a move."""
        if self.driver and not self._owes_an_ending:
            match = self.context.match
            lines = self._next_lines() if match and match.phase == "playing" else []
            self.command(people.hosting(self._random), behind=lines)

    def command(self, text, behind=()):
        """For the channel: typed in chat, or sent through a mod's link."""
        has_a_link = self._random.random() < 0.5
        mod = self.commands.mod_for(text, has_a_link=has_a_link)
        self._world.tally["commands for the channel"] += 1
        self._world.tally["commands on a full disk"] += self._world.disk.full
        if has_a_link:  # It gets to the queue once the bot runs, so after the lines.
            self._world.start(self._request(self.context.settings.theme.parser.parse(text), mod))
        for line in behind:
            self._type(*line)
        if not has_a_link:
            self._hear(Said(mod, text))

    async def _request(self, parsed, mod):
        why_not = None
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_ANSWER):
                why_not = await self.driver.request(parsed, person=mod)
        promise(why_not is not None, f"a request was never answered: {parsed}")
        self.commands.answered(mod.id, why_not)

    def hide_somebody(self):
        player = self._random.choice(people.PLAYERS[:5])
        if self._random.random() < 0.5:
            self.command(f"!rr block {player}")
        elif self.room.up:
            self._moderate(player)

    @property
    def _owes_an_ending(self):
        match = self.context.match
        is_told = self.auditor.knows_it_ended(self.context) if match else True
        return match and match.over and (self._world.saving or not is_told)

    def _next_lines(self):
        match, random, is_a_show = self.context.match, self._random, self._world.is_a_show
        if match and not match.over:
            return people.next_lines(match, random, is_a_show=is_a_show)
        if self._owes_an_ending:
            return [("host", "!rr")] if self.may_have_missed_the_end else []
        self.may_have_missed_the_end = False
        if self.context.state.auto and random.random() < 0.95:
            return []
        if random.random() < 0.3:
            night = f"!rr night {'end' if self.context.state.night_on else 'start'}"
            self.command(people.AUTO if random.random() < 0.15 else night)
            return []
        if match and random.random() < 0.2:
            return random.choice(([("host", "!rewind")], people.with_hindsight(match)))
        return [("host", people.opening(random, is_a_show=is_a_show))]

    def _move_files(self):
        """Somebody tidies the live log or its whole folder away, and then thinks better of it."""
        world, match, disk = self._world, self.context.match, self.folder.disk
        if match is None or match.over or self.auditor.moved or world.saving:
            return
        paths, seconds = [self.folder.game(self.context.number)], self._random.uniform(2, 60)
        if self._random.random() < 0.5:
            paths = [self.folder.path / name for name in disk.names(self.folder.path)]
            world.unwell_for(seconds)
        self.auditor.moved = {path: disk.take_away(path) for path in paths}
        world.later(seconds, self.put_files_back)

    def put_files_back(self):
        """Those that the bot has not written again in full. A torn last line does not count."""
        while self.auditor.moved:
            path, file = self.auditor.moved.popitem()
            now, before = self.folder.disk.durable(path), file.durable
            if now.count(b"\n") < before.count(b"\n") or (before and not now):
                self.folder.disk.put_back(path, file)

    def _type(self, name, text):
        world = self._world
        if (
            name in self.room.unheard
            or self.room.silenced(name)
            or world.mishap("dropped messages", 0.02)
        ):
            return
        said = Said(people.person(name), text, f"m{self._random.getrandbits(48)}")
        # A mod who opens a game has seen the last one end, so that line is never late.
        if not text.startswith(OPENING) and world.mishap("late messages", 0.03):
            world.later(self._random.uniform(1, 35), lambda: self._hear(said))
            return
        self._hear(said)
        if not text.startswith(OPENING) and world.mishap("repeated messages", 0.03):
            world.later(self._random.expovariate(0.5), lambda: self._hear(said))

    def _hear(self, item):
        self._may_be_waived |= isinstance(item, Said) and item.text == "!rr resume"
        if isinstance(item, Said) and item.text == "!rr stop":
            self.put_files_back()  # Else the game is given up, and has no end to check.
        if self.driver and self.room.up:
            if isinstance(item, Said):
                self.disputes.heard(item)
                item = speech.in_their_words(item, self._world, self.context)
            self.driver.submit(item)

    def _moderate(self, player):
        seconds, now = self._random.choice((1, 60, 120, inf)), self._world.now
        self.room.mods_bans[player] = ban = Ban(now + seconds, now, known=not self.auditor.moved)
        if self.room.traits.timeouts_expire:
            self.room.bans.pop(player, None)
        self._world.tally["mods' bans and timeouts"] += 1
        self.commands.ban_heard(player)
        self._hear(Moderated(player, seconds))
        if seconds == inf:
            self._world.later(self._random.uniform(30, 300), lambda: self._unban(player, ban))
        if self._random.random() < 0.6:
            self._world.later(3, lambda: self._type("host", f"!rewind {player}"))

    def _unban(self, player, ban):
        if self.room.mods_bans.get(player) is ban:
            del self.room.mods_bans[player]
            self.commands.pardon_heard()
            self._hear(Moderated(player, 0))

    def _moderate_unseen(self, player):
        """On IRC it would stand beside the bot's, and be in the list for the bot to read."""
        if self.room.traits.timeouts_expire:
            now = self._world.now
            self.room.mods_bans[player] = Ban(now + 180, now, known=False, in_a_gap=True)
            del self.room.bans[player]
            self._world.tally["mods' timeouts in a gap"] += 1
            self._rewind_once_back(player)

    def _rewind_once_back(self, player):
        if self.driver and self.room.up:
            self._type("host", f"!rewind {player}")
        else:
            self._world.later(2, lambda: self._rewind_once_back(player))

    def _shut_out(self, players):
        self.room.unheard, self._unheard_since = players, self._world.now
        self._may_be_waived = False
        self._hear(HearingChanged())
        if players:
            self._world.later(self._random.uniform(20, 200), lambda: self._shut_out(set()))

    def disconnect(self):
        self.room.go_down()
        self.driver.submit(Disconnected("gone"))
        seconds = self._random.uniform(1, self._random.choice((10, 120)))
        self._world.unwell_for(seconds)
        self._world.later(seconds, self._connect, while_alive=True)

    def _connect(self):
        self.room.up = True
        self.driver.submit(Connected())

from bot.engine.events import Rewound
from tests.e2e.deployment import wording
from tests.e2e.services import MOD


async def test_people_who_only_read_the_chat_play_to_a_winner_and_the_log_verifies(live):
    await live.open("russian chambers=3", players=3)
    while not live.match.over:
        await live.type(*await live.hear_prompt())
    winner = live.name(live.match.board.winner)
    assert sorted([winner, *live.out]) == ["alice", "bob", "carol"]
    await live.hear(rf"\b{winner}\b")
    await live.check_the_log()


async def test_a_bot_killed_mid_turn_comes_back_to_the_same_turn_and_the_same_dice(live):
    await live.open("russian chambers=3", players=3)
    await live.type(live.turn, "!pass")
    before = live.match
    await live.crash()
    await live.start()
    await live.hear_prompt(live.turn)
    assert wording("status.back") in " ".join(live.service.public)
    assert live.match.records == before.records
    await live.play_to_the_end()
    await live.check_the_log()


async def test_a_mods_rewind_brings_the_loser_back_and_a_viewers_does_not(live):
    await live.open("russian chambers=2", players=3)
    loser, move = await live.play_until_someone_is_out()
    mover = live.match.records[move - 1].by.login
    live.service.say(loser, f"!rewind {move}")
    record = await live.type(MOD, f"!rewind {loser} stream froze")
    assert record.by.login == MOD
    assert [event.to for event in record.events if isinstance(event, Rewound)] == [move]
    assert (live.out, live.turn) == ({}, mover)
    await live.hear(rf"{MOD}.*#{move}\b.*stream froze.*@{mover}")

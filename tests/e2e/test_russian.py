from bot.games.events import Rewound
from tests.e2e.show import wording
from tests.e2e.venues import MOD


async def test_people_who_only_read_the_chat_play_to_a_winner_and_the_log_verifies(show):
    await show.open("russian chambers=3", players=3)
    while not show.match.over:
        await show.type(*await show.hear_prompt())
    winner = show.name(show.match.standing.winner)
    assert sorted([winner, *show.out]) == ["alice", "bob", "carol"]
    await show.hear(rf"\b{winner}\b")
    await show.check_the_books()


async def test_a_bot_killed_mid_turn_comes_back_to_the_same_turn_and_the_same_dice(show):
    await show.open("russian chambers=3", players=3)
    await show.type(show.turn, "!pass")
    before = show.match
    await show.crash()
    await show.start()
    await show.hear_prompt(show.turn)
    assert wording("status.back") in " ".join(show.venue.public)
    assert show.match.records == before.records
    await show.play_to_the_end()
    await show.check_the_books()


async def test_a_mods_rewind_brings_the_loser_back_and_a_viewers_does_not(show):
    await show.open("russian chambers=2", players=3)
    loser, move = await show.play_until_someone_is_out()
    mover = show.match.records[move - 1].by.login
    show.venue.say(loser, f"!rewind {move}")
    record = await show.type(MOD, f"!rewind {loser} stream froze")
    assert record.by.login == MOD
    assert [event.to for event in record.events if isinstance(event, Rewound)] == [move]
    assert (show.out, show.turn) == ({}, mover)
    await show.hear(rf"{MOD}.*#{move}\b.*stream froze.*@{mover}")

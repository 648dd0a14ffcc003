from bot.games.uno.model import CardPlayed, TurnedUp
from tests.e2e.deployment import on_twitch
from tests.e2e.services import MOD
from tests.support.twitch import until


def hand(live, name):
    match = live.match
    return next(cards for who, cards in match.state.hands.items() if live.name(who) == name)


def as_said(cards):
    return {card.replace("draw2", "+2").replace("wild4", "wild +4") for card in cards}


def secrets(live, name):
    """Their cards that have no twin on the pile. Hints speak of wilds, so those prove nothing."""
    events = [event for record in live.match.records for event in record.events]
    seen = {event.card for event in events if isinstance(event, CardPlayed | TurnedUp)}
    return as_said(set(hand(live, name)) - seen - {"wild", "wild4"})


def shown_in(texts, cards):
    return any(all(card in text for card in as_said(cards)) for text in texts)


def everything_public(live):
    return "\n".join([*live.service.public, live.bot.output])


async def take_a_turn(live):
    state = live.match.state
    playable = [] if state.owed else state.playable(state.turn)
    if not playable:
        return await live.type(live.turn, "!draw")
    [card] = as_said(playable[:1])
    return await live.type(live.turn, f"!play {card}{' red' * card.startswith('wild')} uno")


async def test_a_whole_game_is_played_on_private_hands_that_nothing_public_shows(live):
    await live.open("uno hand=2 hands=private", players=2)
    for question in ("!rr", "!rr log"):
        live.service.say(MOD, question)
    await live.hear_prompt(live.turn)
    while not live.match.over:
        await until(
            lambda: shown_in(live.service.private(live.turn), hand(live, live.turn)), "their hand"
        )
        hidden = secrets(live, "alice") | secrets(live, "bob")
        assert [card for card in hidden if card in everything_public(live)] == []
        await take_a_turn(live)
    assert live.match.board.winner
    await live.check_the_log()


@on_twitch
async def test_a_player_whose_whisper_fails_is_told_and_plays_on_with_an_open_hand(live):
    live.service.twitch.closed_inboxes.add("bob")
    await live.open("uno hand=2 hands=private", players=2)
    await live.hear(r"@bob.*!hand open")
    assert [card for card in secrets(live, "bob") if card in everything_public(live)] == []

    await live.type("bob", "!hand open")
    await until(lambda: shown_in(live.service.public, hand(live, "bob")), "the open hand")
    only_alices = secrets(live, "alice") - as_said(hand(live, "bob"))
    assert [card for card in only_alices if card in everything_public(live)] == []
    while not live.match.over:
        await take_a_turn(live)
    assert live.match.board.winner
    assert live.service.private("bob") == []

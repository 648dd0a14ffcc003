from bot.games.uno.terms import CardPlayed, TurnedUp
from tests.e2e.show import on_twitch
from tests.e2e.venues import MOD
from tests.support.twitch import until


def hand(show, name):
    match = show.match
    return next(cards for who, cards in match.state.hands.items() if show.name(who) == name)


def as_said(cards):
    return {card.replace("draw2", "+2").replace("wild4", "wild +4") for card in cards}


def secrets(show, name):
    """Their cards that have no twin on the pile. Hints speak of wilds, so those prove nothing."""
    events = [event for record in show.match.records for event in record.events]
    seen = {event.card for event in events if isinstance(event, CardPlayed | TurnedUp)}
    return as_said(set(hand(show, name)) - seen - {"wild", "wild4"})


def shown_in(texts, cards):
    return any(all(card in text for card in as_said(cards)) for text in texts)


def everything_public(show):
    return "\n".join([*show.venue.public, show.bot.output])


async def take_a_turn(show):
    state = show.match.state
    playable = [] if state.owed else state.playable(state.turn)
    if not playable:
        return await show.type(show.turn, "!draw")
    [card] = as_said(playable[:1])
    return await show.type(show.turn, f"!play {card}{' red' * card.startswith('wild')} uno")


async def test_a_whole_game_is_played_on_private_hands_that_nothing_public_shows(show):
    await show.open("uno hand=2 hands=private", players=2)
    for question in ("!rr", "!rr log"):
        show.venue.say(MOD, question)
    await show.hear_prompt(show.turn)
    while not show.match.over:
        await until(
            lambda: shown_in(show.venue.private(show.turn), hand(show, show.turn)), "their hand"
        )
        hidden = secrets(show, "alice") | secrets(show, "bob")
        assert [card for card in hidden if card in everything_public(show)] == []
        await take_a_turn(show)
    assert show.match.standing.winner
    await show.check_the_books()


@on_twitch
async def test_a_player_whose_whisper_fails_is_told_and_plays_on_with_an_open_hand(show):
    show.venue.twitch.closed_inboxes.add("bob")
    await show.open("uno hand=2 hands=private", players=2)
    await show.hear(r"@bob.*!hand open")
    assert [card for card in secrets(show, "bob") if card in everything_public(show)] == []

    await show.type("bob", "!hand open")
    await until(lambda: shown_in(show.venue.public, hand(show, "bob")), "the open hand")
    only_alices = secrets(show, "alice") - as_said(hand(show, "bob"))
    assert [card for card in only_alices if card in everything_public(show)] == []
    while not show.match.over:
        await take_a_turn(show)
    assert show.match.standing.winner
    assert show.venue.private("bob") == []

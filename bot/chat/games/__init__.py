"""Each game's moves as they are typed, and its events as they are told."""

from bot.chat.games import ban, russian, uno

TELLERS = {"russian": russian.TELLER, "ban": ban.TELLER, "uno": uno.TELLER}

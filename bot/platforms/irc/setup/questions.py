"""What set-up asks about IRC. The words are the theme's, under `page.setup.irc`."""

from bot.platforms.description import ConnectionMethod, Question
from bot.platforms.irc.settings import ENTRIES

METHODS = (
    ConnectionMethod(
        name="irc",
        platform="irc",
        questions=[
            *map(Question, ("host", "channels", "nick", "tls", "port")),
            Question("ca_file", certificate=True, is_rare=True),
            Question("sasl_password", password=True, account="sasl_account"),
            Question("nickserv_password", password=True, account="sasl_account"),
            Question("server_password", password=True),
            Question("channel_keys", password=True, is_rare=True),
        ],
        entries=ENTRIES,
        server_key="host",
        visits=True,
    ),
)

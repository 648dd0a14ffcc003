"""Whatever is found in place of a small file beside the logs counts as no file."""

import pytest

from bot.config.web import WebSettings
from bot.platforms.twitch.login.tokens import TokenFile
from bot.runtime.addresses import KEY_FILE, PORT_FILE, control_key, first_port

JUNK = {"nested": b'{"a":' + b"[" * 60_000, "huge": b"\n" * 5_000_000, "binary": bytes(range(256))}


@pytest.mark.parametrize("junk", JUNK.values(), ids=JUNK)
def test_a_ruined_login_key_or_port_does_not_stop_the_start(tmp_path, junk):
    login = TokenFile(tmp_path, "client")
    for path in (login.path, tmp_path / KEY_FILE, tmp_path / PORT_FILE):
        path.write_bytes(junk)
    assert login.load() is None
    assert first_port(WebSettings(port=0), tmp_path) == 0
    assert len(control_key(tmp_path)) == 32

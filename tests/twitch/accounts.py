"""Marks that set up the stand-in for another kind of account than a bot that is a mod."""

import pytest


def on(**stand_in):
    return pytest.mark.parametrize("twitch", [stand_in], indirect=True, ids=[""])


as_streamer = on(account="streamer")
as_viewer = on(channels={"streamer": None})
in_two_channels = on(channels={"streamer": "moderator", "friend": None})

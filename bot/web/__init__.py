"""The overlay, the control room and exported replays."""

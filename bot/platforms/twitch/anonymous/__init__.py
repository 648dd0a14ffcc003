"""Twitch with no login: its IRC server lets anyone read a chat, and nothing can be sent.

Twitch documents the lines and their tags, but not connecting without an account.
"""

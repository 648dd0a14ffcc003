"""Sixshot, the chat bot. Nothing in this package is public: see docs/architecture.md."""

"""IRC. Import what you need from its module, so that reading a config opens no network code."""

"""The pages that change the config."""

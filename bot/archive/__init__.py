"""Games on disk: keeping them, finding them, and reading them back."""

"""What set-up asks about IRC, and what it checks."""

"""How the ids and aliases of people are spelt. They are stored, so none holds an address."""

from functools import lru_cache
from hashlib import blake2s

_ACCOUNT = "account:"
_GUEST = "guest:"
_ADDRESS = "address:"


@lru_cache(4096)  # It is asked for with every command.
def digest(text: str) -> str:
    return blake2s(text.lower().encode(), digest_size=5).hexdigest()


def account_id(account: str) -> str:
    """Also the alias of a guest who has logged in."""
    return f"{_ACCOUNT}{account}".lower()


def guest_id(nick: str, address: str, attempt: int = 0) -> str:
    return f"{_GUEST}{digest(address)}:{digest(f'{nick}!{address} {attempt}')}"


def address_alias(address: str) -> str:
    return f"{_ADDRESS}{digest(address)}"


def is_guest(person_id: str) -> bool:
    return person_id.startswith(_GUEST)


def account_in(id_or_alias: str) -> str | None:
    return id_or_alias.removeprefix(_ACCOUNT) if id_or_alias.startswith(_ACCOUNT) else None


def address_digest_in(id_or_alias: str) -> str | None:
    return id_or_alias.split(":")[1] if id_or_alias.startswith((_GUEST, _ADDRESS)) else None

"""People to forget, and where they are still named."""

from bot.platforms.protocol import Person, Said

SAM = Person("70001", "sam", "Sam")
SAMUEL_ONCE, SAMUEL = Person("70002", "sam", "Sam"), Person("70002", "samuel", "Samuel")
ZELDA, SHEIK = Person("8675309", "zelda", "ゼルダ"), Person("8675309", "sheik", "Sheik")


def plays(chat, person, rules=""):
    chat.say(f"host: !rr open russian {rules}", "bob: !join")
    chat.hear(Said(person, "!join"))
    chat.say("host: !rr start")
    chat.finish()


def files(data):
    found = (path for path in data.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in found}


def naming(data, *words):
    spelt = [word.lower().encode() for word in words]
    return [p.name for p, held in files(data).items() if any(w in held.lower() for w in spelt)]

"""With Windows played by the test. tests/windows shows the same under Wine."""

import asyncio
import errno
import io
import os
import runpy
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli.event_loop import next_connection, report_unless_hung_up
from bot.cli.terminal import spelling, streams
from bot.cli.terminal.questions import ask
from scripts import environment

CHECKOUT = Path(__file__).resolve().parents[2]


def accepting(*outcomes):
    waiting = list(outcomes)

    async def accept(_listener):
        if isinstance(outcome := waiting.pop(0), OSError):
            raise outcome
        return outcome

    return accept


async def test_connections_that_were_reset_are_passed_over():
    accept = accepting(OSError("Unexpected network error"), ConnectionResetError(), "OBS")
    with socket.socket() as listener:
        assert await next_connection(accept, listener) == "OBS"


async def test_a_listener_that_is_closed_is_not_tried_again():
    listener = socket.socket()
    listener.close()
    with pytest.raises(OSError, match="Not a socket"):
        await next_connection(accepting(OSError("Not a socket"), "OBS"), listener)


@pytest.mark.parametrize(
    ("context", "reported"),
    [
        ({"future": "<Task coro=<accept_coro()>>", "exception": OSError()}, False),
        ({"handle": "<Handle _call_connection_lost()>", "exception": ConnectionError()}, False),
        ({"future": "<Task coro=<accept_coro()>>", "exception": TypeError()}, True),
        ({"future": "<Task coro=<send()>>", "exception": ConnectionError()}, True),
    ],
)
async def test_only_asyncios_own_complaints_of_a_reset_go_unreported(context, reported, caplog):
    report_unless_hung_up(asyncio.get_running_loop(), {"message": "Trouble", **context})
    assert ("Trouble" in caplog.text) == reported


def test_piped_answers_are_utf8_whatever_the_code_page(monkeypatch):
    piped = io.BytesIO("\ufeff2\r\n".encode() + "Zoë\r\n".encode("cp850") + "Zoë\r\n".encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(piped), encoding="cp1252"))
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    assert [ask(question, lambda _: "") for question in ("Number", "Name")] == ["2", "Zoë"]
    assert sys.stdout.getvalue().count("Type it again") == 1


@pytest.mark.parametrize(
    ("platform", "piped", "filename", "gone"),
    [
        ("win32", True, None, True),
        ("win32", True, "a?b.html", False),
        ("win32", False, None, False),
        ("linux", True, None, False),
    ],
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(
    monkeypatch, tmp_path, platform, piped, filename, gone
):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe, (tmp_path / "file").open("w") as file:
        pretended = SimpleNamespace(platform=platform, stdout=pipe if piped else file)
        monkeypatch.setattr(streams, "sys", pretended)
        assert streams.reader_has_gone(OSError(errno.EINVAL, "Invalid", filename)) == gone


def put_on_path(monkeypatch, *programs):
    for program in programs:
        program.parent.mkdir(exist_ok=True)
        program.with_suffix(".exe" if os.name == "nt" else "").touch(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join(str(program.parent) for program in programs))


@pytest.mark.parametrize(
    ("programs", "home", "advised"),
    [
        (["WindowsApps/python", "WindowsApps/python3", "Windows/py"], "Python311", "py"),
        (["Python311/python", "WindowsApps/python"], "Python311", "python"),
        (["WindowsApps/python"], "WindowsApps/Python.3.11", "python"),
        (["WindowsApps/python"], "Python311", "Python311"),
    ],
)
def test_advice_never_names_the_stores_stub(monkeypatch, tmp_path, programs, home, advised):
    put_on_path(monkeypatch, *(tmp_path / program for program in programs))
    argv, prefix = [str(CHECKOUT / "bot" / "__main__.py")], str(CHECKOUT / ".venv")
    monkeypatch.setattr(
        spelling, "sys", SimpleNamespace(argv=argv, prefix=prefix, base_prefix=home)
    )
    assert Path(spelling.command("run", None).split()[0]).parts[0] == advised


def test_a_program_in_this_folder_is_spelt_as_powershell_needs(monkeypatch, tmp_path):
    put_on_path(monkeypatch, tmp_path / "Windows" / "py")
    (tmp_path / "Sixshot.exe").touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(Path.cwd() / "Sixshot.exe")])
    assert spelling.command("run", None) == f".{os.sep}Sixshot.exe run"


def test_the_private_environment_finds_a_checkout_of_any_name(monkeypatch, tmp_path):
    root = tmp_path / "Zoë 游戏"
    pointer = root / ".venv" / "Lib" / "site-packages" / "_editable_impl_sixshot.pth"

    def pip(*_, **__):
        pointer.parent.mkdir(parents=True)
        pointer.write_text(str(root), encoding="utf-8")
        return SimpleNamespace(returncode=0)

    root.mkdir()
    for name in ("pyproject.toml", "constraints.txt"):
        (root / name).touch()
    monkeypatch.setattr(environment, "ROOT", root)
    monkeypatch.setattr(environment, "FOLDER", root / ".venv")
    monkeypatch.setattr(environment, "venv", SimpleNamespace(create=lambda *_, **__: None))
    monkeypatch.setattr("subprocess.run", pip)
    environment.prepare()
    assert (pointer.parent / pointer.read_text(encoding="ascii")).samefile(root)


def test_the_tests_workers_are_told_to_read_utf8(monkeypatch):
    handed = []
    monkeypatch.chdir(CHECKOUT)
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setitem(sys.modules, "environment", environment)
    monkeypatch.setattr(environment, "prepare", lambda *_: None)
    monkeypatch.setattr(environment, "hand_over", lambda *_: handed.append(dict(os.environ)))
    runpy.run_path(str(CHECKOUT / "scripts" / "test.py"))
    assert handed == [{"PYTHONIOENCODING": "utf-8"}]

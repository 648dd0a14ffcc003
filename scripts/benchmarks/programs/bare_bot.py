"""The least that a durable asyncio bot can do: sync a line on a thread, and say a fixed reply."""

import asyncio
import os
import sys

RECORD = b"x" * 400 + b"\n"  # About as long as a move's.


def save(file: int) -> None:
    os.write(file, RECORD)
    os.fsync(file)


async def main(host: str, port: str, channel: str) -> None:
    file = os.open("log", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    reader, writer = await asyncio.open_connection(host, int(port))
    writer.write(f"JOIN {channel}\r\n".encode())
    while line := await reader.readline():
        if b"PRIVMSG" in line:
            await asyncio.get_running_loop().run_in_executor(None, save, file)
            writer.write(f"PRIVMSG {channel} :click\r\n".encode())


asyncio.run(main(*sys.argv[1:]))

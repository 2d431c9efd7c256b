"""A server that does next to nothing, against which the load generator shows its own limit."""

import argparse
import asyncio


async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while await reader.read(65536):
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
    writer.close()


async def serve(host: str, port: str) -> None:
    await (await asyncio.start_server(answer, host, port)).serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--bind")
    asyncio.run(serve(*parser.parse_args().bind.split(":")))

"""Plays by WebSocket: directly, and through the nginx and Caddy recipes of docs/hosting.md.

    TICTACTOE=target/debug/tictactoe /usr/bin/python3 tests/proxies.py

Needs Linux, for its many loopback addresses, and Debian's python3-websockets, nginx, caddy,
netcat-openbsd and openssl.
"""

import asyncio
import contextlib
import http.client
import json
import os
import re
import shutil
import socket
import ssl
import tempfile
import unittest
from asyncio.subprocess import PIPE, Process
from pathlib import Path
from typing import Any

from websockets.client import WebSocketClientProtocol, connect
from websockets.exceptions import InvalidStatusCode
from websockets.typing import Origin

HOSTING = (Path(__file__).parent.parent / "docs/hosting.md").read_text(encoding="utf-8")
PATIENCE = 30  # Seconds for any one step.
PLAYER = "127.0.0.2"  # Not the proxy's address, but still exempt from the line rate.


def recipe(language: str) -> tuple[str, str]:
    """The page's configuration in that language, and the flags of the command after it."""
    pattern = rf"```{language}\n([^`]+)```\s+```sh\ntictactoe serve (.+)\n"
    ((config, flags),) = re.findall(pattern, HOSTING)
    return config, flags


def swap(text: str, old: str, new: str) -> str:
    """Fails if the page no longer has `old`, which would leave a real port or name in use."""
    assert old in text, f"{old!r} is not in {text!r}"
    return text.replace(old, new)


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        ports = [each.getsockname()[1] for each in held]
    return ports


async def stop(process: Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.terminate()
    try:
        await asyncio.wait_for(process.communicate(), PATIENCE)
    except asyncio.TimeoutError:
        process.kill()
        raise


async def read_past(process: Process, text: str) -> str:
    assert process.stdout
    return (await asyncio.wait_for(process.stdout.readuntil(text.encode()), PATIENCE)).decode()


def type_in(process: Process, line: str) -> None:
    assert process.stdin
    process.stdin.write(f"{line}\n".encode())


async def expect(client: WebSocketClientProtocol, *types: str) -> dict[str, Any]:
    """The next object of one of those types, with no error before it."""
    while True:
        message: dict[str, Any] = json.loads(await asyncio.wait_for(client.recv(), PATIENCE))
        if message["type"] in types:
            return message
        assert message["type"] != "error", message


class Direct(unittest.IsolatedAsyncioTestCase):
    """The tests, with no proxy. Each subclass runs them through its own."""

    async def asyncSetUp(self) -> None:
        asyncio.get_running_loop().set_debug(False)  # It makes the exam many times slower.
        self.binary = os.environ["TICTACTOE"]
        self.dir = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.dir)
        self.tcp, self.web, self.port = free_ports(3)
        self.tls: ssl.SSLContext | None = None
        self.path = "/"
        self.flags = await self.open_door()
        self.origin = f"{'https' if self.tls else 'http'}://localhost:{self.port}"
        await self.serve()

    async def open_door(self) -> list[str]:
        """Starts whatever listens on `self.port`, and returns the server's flags."""
        self.port = self.web
        return ["--web", f"127.0.0.1:{self.web}"]

    async def start(self, *command: str) -> Process:
        """Runs a program until the test ends. Whatever it keeps goes in the test's directory."""
        env = {"PATH": f"{os.environ['PATH']}:/usr/sbin", "HOME": str(self.dir)}
        process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=env)
        self.addAsyncCleanup(stop, process)
        return process

    async def output(self, *command: str) -> str:
        process = await self.start(*command)
        text, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
        self.assertEqual(process.returncode, 0, command)
        return text.decode()

    async def serve(self) -> None:
        own = ["--listen", f"127.0.0.1:{self.tcp}", "--data", f"{self.dir}/data"]
        self.server = await self.start(self.binary, "serve", *own, *self.flags)
        await read_past(self.server, "To play in a browser: ")
        self.url = (await read_past(self.server, "\n")).strip()

    async def websocket(self, origin: str = "", claim: str = "") -> WebSocketClientProtocol:
        """Connects from PLAYER as the page would, perhaps claiming another origin or address."""
        client = await connect(
            f"{self.origin.replace('http', 'ws')}{self.path}ws",
            sock=socket.create_connection(("127.0.0.1", self.port), PATIENCE, (PLAYER, 0)),
            ssl=self.tls,
            server_hostname="localhost" if self.tls else None,
            origin=Origin(origin or self.origin),
            extra_headers={"X-Forwarded-For": claim} if claim else {},
        )
        self.addAsyncCleanup(client.close)
        await expect(client, "menu")
        return client

    async def netcat(self, *lines: str) -> Process:
        process = await self.start("nc.openbsd", "127.0.0.1", str(self.tcp))
        for line in lines:
            type_in(process, line)
        return process

    async def pair(self) -> tuple[WebSocketClientProtocol, Process]:
        """Seats ada, by WebSocket, as X against bob on nc."""
        ada = await self.websocket()
        for line in "name ada", "join lunch":
            await ada.send(line)
            await expect(ada, "ok")
        return ada, await self.netcat("name bob", "join lunch")

    async def play(self, ada: WebSocketClientProtocol, bob: Process, x: int, o: int = 0) -> None:
        turn = await expect(ada, "turn")
        await ada.send(f"move {x} {turn['id']}")
        await read_past(bob, f"X plays {x}.")
        if o:
            type_in(bob, str(o))

    def get(self, path: str) -> tuple[int, str]:
        """The status, and the redirect's target or else the body."""
        client = (
            http.client.HTTPSConnection("localhost", self.port, timeout=PATIENCE, context=self.tls)
            if self.tls
            else http.client.HTTPConnection("localhost", self.port, timeout=PATIENCE)
        )
        with contextlib.closing(client):
            client.request("GET", path)
            answer = client.getresponse()
            return answer.status, answer.getheader("Location") or answer.read().decode().strip()

    async def test_a_game_against_nc(self) -> None:
        ada, bob = await self.pair()
        for squares in (1, 4), (2, 5), (3, 0):
            await self.play(ada, bob, *squares)
        end = await expect(ada, "end")
        self.assertEqual((end["winner"], end["board"]), ("X", "XXXOO...."))
        await read_past(bob, "wins")

    async def test_the_exam(self) -> None:
        bot = await self.websocket()
        await bot.send("exam")
        games = 0
        while (message := await expect(bot, "turn", "end", "exam"))["type"] != "exam":
            if message["type"] == "turn":
                await bot.send(f"move {message['board'].index('.') + 1} {message['id']}")
            else:
                games += 1
        self.assertEqual((message["games"], message["verdict"]), (games, "beatable"))

    async def test_a_game_outlives_a_restart(self) -> None:
        ada, bob = await self.pair()
        code = (await expect(ada, "resume_code"))["code"]
        await self.play(ada, bob, 1, 4)
        await expect(ada, "turn")
        await stop(self.server)
        await expect(ada, "bye")
        await read_past(bob, "Reconnect and type: ")
        resume = (await read_past(bob, "\n")).strip()

        await self.serve()
        bob = await self.netcat(resume)
        await read_past(bob, "Welcome back, bob.")
        ada = await self.websocket()
        await ada.send(f"resume {code}")
        self.assertEqual((await expect(ada, "start"))["board"], "X..O.....")
        await self.play(ada, bob, 2, 5)
        await self.play(ada, bob, 3)
        self.assertEqual((await expect(ada, "end"))["winner"], "X")

    async def test_who_shows_the_players_own_address(self) -> None:
        await self.websocket(claim="192.0.2.1")
        who = await self.output(self.binary, "admin", "--data", f"{self.dir}/data", "who")
        self.assertEqual(who.split()[1:3], [PLAYER, "web"])

    async def test_another_site_is_refused(self) -> None:
        with self.assertRaises(InvalidStatusCode) as refusal:
            await self.websocket(origin="https://example.org")
        self.assertEqual(refusal.exception.status_code, 403)

    async def test_plain_requests_arrive(self) -> None:
        self.assertEqual(self.get(f"{self.path}health"), (200, "ok"))
        self.assertIn('src="main.js"', self.get(self.path)[1])
        self.assertEqual(self.get(f"{self.path}main.js")[0], 200)


class Caddy(Direct):
    async def open_door(self) -> list[str]:
        config, flags = recipe("caddyfile")
        cert, key = await certify(self)
        site = f"localhost:{self.port} {{\nbind 127.0.0.1\ntls {cert} {key}"
        options = "{\nadmin off\nauto_https off\nlog {\nlevel error\n}\n}\n"
        file = self.dir / "Caddyfile"
        file.write_text(options + swap(config, "example.org {", site))
        return await proxy(self, file, flags, "caddy", "run", "--config")


class Nginx(Direct):
    async def open_door(self) -> list[str]:
        config, flags = recipe("nginx")
        await certify(self)
        self.path = "/game/"
        config = swap(config, "listen 443", f"listen 127.0.0.1:{self.port}")
        config = swap(config, "/etc/ssl/example.org", str(self.dir))
        # Many sites have such a rule, and it must not take the page's scripts.
        config = swap(config, "location = ", "location ~ \\.js$ { return 404; }\nlocation = ")
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        temporary = "".join(f"{kind}_temp_path {self.dir}/{kind};\n" for kind in kinds)
        file = self.dir / "nginx.conf"
        file.write_text(
            f"daemon off; master_process off; pid {self.dir}/pid; error_log stderr; events {{}}\n"
            f"http {{\naccess_log off;\n{temporary}{config}}}\n"
        )
        return await proxy(self, file, flags, "nginx", "-e", "stderr", "-c")

    async def test_a_missing_slash_is_added(self) -> None:
        self.assertEqual(self.get("/game"), (301, self.url))


async def certify(test: Direct) -> tuple[Path, Path]:
    """Makes a certificate and key for localhost, which the test's clients then trust."""
    cert, key = test.dir / "fullchain.pem", test.dir / "privkey.pem"
    await test.output(
        *"openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256".split(),
        *"-subj /CN=localhost -addext subjectAltName=DNS:localhost".split(),
        *("-out", str(cert), "-keyout", str(key)),
    )
    test.tls = ssl.create_default_context(cafile=cert)
    return cert, key


async def proxy(test: Direct, file: Path, flags: str, *command: str) -> list[str]:
    """Starts a proxy with `file` on the test's ports, and moves the page's flags to them too."""
    web = f"127.0.0.1:{test.web}"
    file.write_text(swap(file.read_text(), "127.0.0.1:8080", web))
    process = await test.start(*command, str(file))
    for _ in range(PATIENCE * 50):
        test.assertIsNone(process.returncode, f"{command[0]} exited")
        with contextlib.suppress(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", test.port), PATIENCE).close()
            flags = swap(flags, "127.0.0.1:8080", web)
            return swap(flags, "example.org", f"localhost:{test.port}").split()
        await asyncio.sleep(0.02)
    test.fail(f"{command[0]} never listened")


if __name__ == "__main__":
    unittest.main()

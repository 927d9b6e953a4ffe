"""A tic-tac-toe bot. Replace choose(), and run it with the lines that it should type:

python3 bot.py HOST 3333 login exam          (or "enter cup", or "join lunch")

login asks for your key, unless it is in TICTACTOE_KEY. With no key, use "name ada" instead.
"""
import getpass
import json
import os
import socket
import sys


def choose(board: str, me: str) -> int:
    """Return a free square, 1 to 9. board is like "X...O....", and me is "X" or "O"."""
    return board.index(".") + 1


def checked_choice(board: str, me: str) -> int:
    square = choose(board, me)
    free = [number for number in range(1, 10) if board[number - 1] == "."]
    if type(square) is not int or square not in free:
        sys.exit(f"choose({board!r}, {me!r}) returned {square!r}, but the free squares are {free}.")
    return square


def show(text: str) -> None:
    """Print anyone's name or chat, even where the screen lacks some of its letters."""
    print(text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))


def show_mistake(after: list[int], played: int, better: list[int]) -> None:
    """Draw the board that choose() was given."""
    cells = ["XO"[after.index(n) % 2] if n in after else str(n) for n in range(1, 10)]
    good = ", ".join(map(str, better))
    show(f"Worst mistake: as {'XO'[len(after) % 2]} on this board it played {played}; better: {good}.")
    show("\n".join("  " + " ".join(cells[row : row + 3]) for row in (0, 3, 6)))


def play(server: socket.socket, to_type: list[str]) -> None:
    """After trouble it hangs up without quitting, so that the server holds its place."""

    def send(line: str) -> None:
        server.sendall(f"{line}\n".encode())

    send("format json")
    lines = server.makefile(encoding="utf-8")
    greeting = lines.readline().strip()
    is_guest, is_in_exam, has_quit = True, False, False
    for event in (json.loads(line) for line in lines if line.startswith("{")):
        kind, text = event["type"], event.get("text", "")
        if kind == "turn":
            send(f"move {checked_choice(event['board'], event['you'])} {event['id']}")
        elif kind == "ok" and to_type:
            is_guest = is_guest and not to_type[0].startswith("login")
            send(to_type.pop(0))
        elif kind == "error" and event["code"] != "stale_turn":
            sys.exit(f"The server refused a line: {text}")
        elif kind == "menu" and not to_type:
            has_quit = True
            send("quit")
        elif kind == "bye" and has_quit:
            return
        elif text.startswith("Exam game"):
            is_in_exam = True
            if "00." in text or "50." in text:
                print(text.split(".")[0], end="\r", flush=True)
        elif kind == "end" and not is_in_exam:
            show(f"  {event['board']}  winner: {event['winner']} ({event['reason']})")
        elif kind == "exam":
            if event.get("worst_mistake"):
                show_mistake(**event["worst_mistake"])
            show("{won} won, {drawn} drawn, {lost} lost, {mistakes} mistakes.".format(**event))
            show(f"Verdict: {event['verdict']}.")
            if event["varied"]:
                show(f"Its answers varied in {event['varied']} positions, so exams may differ.")
            if event["shortest_loss"]:
                show("The moves of its shortest loss are below.")
                send("review")  # Shows that game, move by move.
        elif kind == "standings":
            show("\n".join("{rank}. {name} {points}".format(**row) for row in event["rows"]))
        elif kind == "resume_code" and is_guest:
            show(f'If this bot stops, run it again with only "resume {event["code"]}"')
        elif text and not text.startswith(("Waiting", "Each move", "Type say")):
            show(text)
    sys.exit("The connection was lost. " + ("" if greeting.startswith("Welcome") else greeting))


def with_key(line: str) -> str:
    """A key on the command line would show in the list of processes."""
    if line != "login":
        return line
    key = os.environ.get("TICTACTOE_KEY") or getpass.getpass("Your key: ")
    return f"login {key.removeprefix('login ')}"


if __name__ == "__main__":
    if len(sys.argv) < 4 or not sys.argv[2].isdecimal():
        sys.exit(__doc__)
    typed = [with_key(line) for line in sys.argv[3:]]
    try:
        with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as connection:
            play(connection, typed)
    except (ConnectionError, TimeoutError, socket.gaierror) as error:
        sys.exit(f"No connection to the server: {error}")

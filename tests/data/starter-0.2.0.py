"""A tic-tac-toe bot. Replace choose(), and run it with the lines that it should type:

python3 bot.py HOST 3333 "name ada" exam          (or "enter cup", or "join lunch")
"""
import json
import socket
import sys


def choose(board: str, me: str) -> int:
    """Return a free square, 1 to 9. board is like "X...O....", and me is "X" or "O"."""
    return board.index(".") + 1


def play(server: socket.socket, to_type: list[str]) -> None:
    def send(line: str) -> None:
        server.sendall(f"{line}\n".encode())

    send("format json")
    lines = server.makefile(encoding="utf-8")
    print(lines.readline().strip())  # The greeting, or why there is none.
    for event in (json.loads(line) for line in lines if line.startswith("{")):
        kind, text = event["type"], event.get("text", "")
        if text and not text.startswith(("Waiting", "Each move", "Type say")):
            print(text)
        if kind == "turn":
            send(f"move {choose(event['board'], event['you'])} {event['id']}")
        elif kind == "ok" and to_type:
            send(to_type.pop(0))
        elif kind == "resume_code":
            print(f'If this bot stops, run it again with only "resume {event["code"]}"')
        elif kind == "end":
            print(f"  {event['board']}  winner: {event['winner']} ({event['reason']})")
        elif kind == "exam":
            print("{won} won, {drawn} drawn, {lost} lost, {mistakes} mistakes.".format(**event))
            if event["shortest_loss"]:
                print("Shortest loss:")
                send("review")
        elif kind == "standings":
            print(*("{rank}. {name} {points}".format(**row) for row in event["rows"]), sep="\n")
        elif kind == "menu" and not to_type or kind == "error" and event["code"] != "stale_turn":
            send("quit")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    with socket.create_connection((sys.argv[1], int(sys.argv[2]))) as connection:
        play(connection, sys.argv[3:])

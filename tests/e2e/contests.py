"""A running contest, and clients of it."""

import csv
import http.client
import io
import json
import sqlite3
from contextlib import closing
from urllib.parse import quote, urlsplit

from events import COIN
from harness import wait_for

GAME = ["--game", "elimination", "-o", "size=6", "-o", "rounds=2", "--move-ms", 10000]


def coin(name):
    """The source of an agent that prints "secret of NAME"."""
    return COIN.replace("PAUSE", ":").replace("NAME", name).encode()


class Client:
    """Someone with a token, a cookie, or neither."""

    def __init__(self, contest, token=None):
        self.contest = contest
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {"X-Agon": "1"}

    def ask(self, method, path, body=None, **headers):
        """The status and the body. It keeps the cookie that it is given."""
        place = urlsplit(self.contest.address)
        with closing(http.client.HTTPConnection(place.hostname, place.port, timeout=60)) as link:
            data = json.dumps(body) if isinstance(body, dict) else body
            link.request(method, "/" + path, data, self.headers | headers)
            response = link.getresponse()
            self.answer_headers = response.headers
            if cookie := response.headers["Set-Cookie"]:
                self.headers["Cookie"] = cookie.split(";")[0]
            return response.status, response.read()

    def get(self, path):
        status, body = self.ask("GET", path)
        assert status == 200, (path, status, body)
        return json.loads(body) if path.startswith("api/") and "csv" not in path else body

    def post(self, path, body=None, status=200, **fields):
        got, answer = self.ask("POST", "api/" + path, fields if body is None else body)
        assert got == status, (path, got, answer)
        return json.loads(answer) if got < 300 else answer.decode()

    def upload(self, source, name="bot.sh"):
        return self.post(f"submissions?filename={quote(name)}", source, status=202)["id"]

    def checked(self, number):
        """The submission, once it has been accepted or rejected."""
        path = f"api/submissions/{number}"
        wait_for(lambda: self.get(path)["status"] in ("accepted", "rejected"), 120)
        return self.get(path)

    def submit(self, source, name="bot.sh"):
        return self.checked(self.upload(source, name))

    def rows(self):
        return {row["agent"]: row for row in self.get("api/standings")["standings"]}

    def wait_for_games(self, team, games=2):
        wait_for(lambda: self.rows().get(team, {}).get("games", 0) >= games, 60)
        return self.rows()[team]


class Contest:
    def __init__(self, agon, *flags, name="cup"):
        self.agon = agon
        self.folder = agon.folder / name
        self.secrets = agon.json("contest", "init", self.folder, *(flags or GAME))
        self.organiser = Client(self, self.secrets["token"])
        self.visitor = Client(self)

    @classmethod
    def at(cls, agon, folder, token):
        """A contest that exists already. `token` is an organiser's."""
        contest = cls.__new__(cls)
        contest.agon, contest.folder = agon, folder
        contest.organiser, contest.visitor = Client(contest, token), Client(contest)
        return contest

    def serve(self, *flags, **options):
        with (self.agon.folder / "messages.txt").open("a") as messages:
            command = ["contest", "serve", self.folder, "--port", 0, "--json", *flags]
            self.server = self.agon.start(*command, stderr=messages, **options)
        line = self.server.stdout.readline()
        assert line, (self.agon.folder / "messages.txt").read_text()
        self.address = json.loads(line)["address"]
        return self

    def kill(self):
        self.server.kill()
        self.server.wait()

    def team(self, name):
        return Client(self, self.agon.json("contest", "add-team", self.folder, name)["token"])

    def user(self, login):
        client = Client(self)
        invitation = self.organiser.post("organiser/invitations")["invitation"]
        client.post("sign-up", invitation=invitation, login=login, password=f"{login}'s password")
        return client

    def set(self, **settings):
        self.organiser.post("organiser/settings", settings)

    def rule(self, route, **fields):
        return self.organiser.post(f"organiser/{route}", **fields)

    def undo(self):
        """Undoes the latest ruling."""
        self.rule("undo", id=self.organiser.get("api/organiser")["deeds"][0]["id"], why="a slip")

    def event(self, name):
        events = self.organiser.get("api/organiser/events")["events"]
        return next(each for each in events if each["name"] == name)

    def finished(self, name):
        """The event, once it has been played."""
        wait_for(lambda: self.event(name)["state"] in ("finished", "failed"), 90)
        assert self.event(name)["problem"] == ""
        return self.event(name)

    def grades(self, query=""):
        text = self.organiser.get("api/organiser/grades.csv" + query).decode("utf-8-sig")
        return {row["id"].strip('="'): row for row in csv.DictReader(io.StringIO(text))}

    def pause(self):
        """Returns once no match is under way."""
        self.set(paused=True)
        wait_for(lambda: not any(self.folder.glob("running/*")))

    def sql(self, statement, *values):
        with (
            closing(sqlite3.connect(self.folder / "ladder.sqlite", timeout=30)) as database,
            database,
        ):
            return database.execute(statement, values).fetchall()

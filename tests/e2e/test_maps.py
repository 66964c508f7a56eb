"""Maps: how a series deals them, results by map, and keeping a secret one secret."""

import zipfile
from collections import Counter

import pytest
from gamble import gamble, gambler
from harness import logs_of

SECRET = "hidden-valley"
# The map's text is the number that seat 0 gets on top of its luck.
SETUP = "self.luck[0] += int(self.map.text.split()[0])"


def mapped(agon, toml=""):
    for name, text in [("hill", "100"), ("plain", "0"), ("pit", "-100")]:
        agon.write(f"gamble/maps/{name}.txt", text)
    agon.write("gamble/maps/README.md", "These are the maps.")
    return [gamble(agon, toml=toml, setup=SETUP), gambler(agon, "ann"), gambler(agon, "bob", bet=2)]


def test_each_pairing_plays_each_map_from_each_seat(agon):
    agon.run("tournament", *mapped(agon), gambler(agon, "cat"), "--games", 4, "--out", "event")
    matches = logs_of(agon.folder / "event")
    played = Counter(
        (m.header["map"]["name"], *(seat["agent"] for seat in m.seats)) for m in matches
    )
    assert (len(played), set(played.values())) == (3 * 6, {1})
    assert all((m.seats[0]["score"] > 100) == (m.header["map"]["name"] == "hill") for m in matches)
    by_map = agon.json("standings", "event", "--by-map")["by_map"]
    assert {name: each["matches"] for name, each in by_map.items()} == {
        "hill": 6,
        "pit": 6,
        "plain": 6,
    }

    agon.write("gamble/maps/hill.txt", "5")
    matches[0].log.unlink()
    agon.run("resume", "event")
    assert logs_of(agon.folder / "event")[0].header["map"] == matches[0].header["map"]
    assert agon.json("verify", "event")["verified"]


def test_a_log_with_another_map_does_not_verify(agon):
    agon.run("tournament", *mapped(agon), "--games", 6, "--out", "event")
    log = logs_of(agon.folder / "event")[0].log
    log.write_text(log.read_text().replace('"hill"', '"pit"'))
    assert not agon.json("verify", "event", status=1)["verified"]


def test_a_comparison_is_split_by_map(agon):
    report = agon.json("compare", *mapped(agon), "--games", 12, "--out", "event")
    assert set(report["by_map"]) == {"hill", "pit", "plain"}
    assert "plain" in agon.run("standings", "event", "--by-map").stdout
    agon.run("site", "event", "--out", "site")
    assert '["changed-game"' not in (agon.folder / "site/index.html").read_text()


@pytest.mark.parametrize(
    ("toml", "is_told"),
    [
        ("", True),
        ("show_map = false", False),
        ("secrets = true", False),
        ("secrets = true\nshow_map = true", True),
    ],
)
def test_an_agent_is_told_the_map_unless_the_game_hides_it(agon, toml, is_told):
    game, ann, _ = mapped(agon, toml)
    spy = agon.bot("note = json.dumps(start.get('map'))")
    match = agon.match(spy, ann, "--maps", game / "maps/hill.txt", game=game)
    assert match.notes() == [{"name": "hill", "text": "100"} if is_told else None]


def test_a_secret_map_reaches_no_kit_or_page_until_it_is_published(agon):
    game, *agents = mapped(agon)
    agon.write(f"vault/{SECRET}.txt", f"7 {SECRET}")
    agon.run("tournament", game, *agents, "--games", 2, "--out", "event", "--maps", "vault")
    agon.run("site", "event", "--out", "site")
    agon.run("kit", game, "--out", "kit.zip")

    def holding(folder):
        files = [path for path in (agon.folder / folder).rglob("*") if path.is_file()]
        return [path for path in files if SECRET.encode() in path.read_bytes()]

    assert holding("site") == [] and not list(agon.folder.glob("site/matches/*"))
    assert not [
        name for name in zipfile.ZipFile(agon.folder / "kit.zip").namelist() if SECRET in name
    ]
    assert SECRET not in agon.refuses("reports", "event", "--out", "reports")
    agon.run("publish", "event", "--out", "public")
    assert holding("public") and agon.json("verify", "public")["verified"]
    assert "secret" in agon.refuses("league", "init", "ladder", "--game", game, "--maps", "vault")


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"gamble/final.txt": "1"}, "every kit would hold it"),
        ({"a/one.txt": "1", "b/one.map": "2"}, "two maps are called"),
        ({"a/one.txt": b"\xff\xfe\xfd"}, "one.txt"),
        ({"a/one.txt": "1" * (2**20 + 1)}, "1 MiB"),
    ],
    ids=["in the game", "same name", "not text", "large"],
)
def test_a_bad_map_is_refused(agon, files, told):
    paths = [agon.write(name, text) for name, text in files.items()]
    assert told in agon.refuses("match", *mapped(agon), "--maps", *paths)


def test_a_map_as_people_save_it_reads_as_the_clean_one(agon):
    game, *agents = mapped(agon)
    clean = {"name": "Zoë's map", "text": "3 a\nb\n"}
    for saved in ["\ufeff3 a\r\nb\r\n".encode(), "3 a\r\nb\r\n".encode("utf-16")]:
        path = agon.write("mine/Zoë's map.TXT", saved)
        assert agon.match(*agents, "--maps", path, game=game).header["map"] == clean


def test_a_built_in_game_takes_no_maps(agon):
    assert "takes no maps" in agon.refuses(
        "match", "tetris", "random", "--maps", agon.write("a.txt", "")
    )

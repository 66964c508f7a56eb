"""Submissions as people hand them in: archives, wrapping folders, litter and odd names."""

import io
import os
import random
import struct
import subprocess
import tarfile
import zipfile

import pytest
from harness import ROOT, SHORT, logs_of, needs_sdk
from submissions import action_of, hand_in, refusal_of, source, zip_of

BOT = source("py")
LITTER = {"__MACOSX/bot/._main.py": "\0\5\26\7", ".DS_Store": "", "Thumbs.db": "", "bot/._x.py": ""}


def tar_of(*entries):
    """The bytes of a tar. An entry is a name and either its text or the fields of its header."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in entries:
            header, text = tarfile.TarInfo(name), b""
            if isinstance(content, str):
                text = content.encode()
                header.size = len(text)
            else:
                header.type, header.linkname = content
            archive.addfile(header, io.BytesIO(text))
    return data.getvalue()


@pytest.mark.parametrize(
    ("ending", "flags"),
    [
        ("zip", ["c", "--format=zip"]),
        ("ZIP", ["c", "--format=zip"]),
        ("7z", ["c", "--format=7zip"]),
        ("tar", ["c"]),
        ("tar.gz", ["cz"]),
        ("tgz", ["cz"]),
        ("tar.bz2", ["cj"]),
        ("tar.xz", ["cJ"]),
        ("tar.zst", ["c", "--zstd"]),
    ],
)
def test_an_archive_plays_under_its_name_and_with_its_folders_hash(agon, ending, flags):
    folder = hand_in(agon, {"main.py": BOT, "data/bök.txt": "e4"})
    pack = ["cmake", "-E", "tar", flags[0] + "f", f"ann.{ending}", *flags[1:], "bot"]
    subprocess.run(pack, cwd=agon.folder, check=True, env=os.environ | {"LC_ALL": "C.UTF-8"})
    match = agon.match(f"ann.{ending}", folder)
    assert match.verdicts == ["ok", "ok"]
    packed, plain = match.header["agents"]
    assert (packed["name"], packed["hash"]) == ("ann", plain["hash"])


@pytest.mark.parametrize(
    "files",
    [
        {"bot/main.py": BOT} | LITTER,
        {"week 3/final (2)/bot/main.py": BOT, "week 3/report.pdf": "%PDF", "desktop.ini": ""},
        {"bot/main.py": BOT, "pictures/plot.png": "", "notes.txt": ""},
        {"inner.zip": zip_of({"bot/main.py": BOT}), "README.txt": ""},
        {"bot/my_agent.py": BOT, "bot/helper.py": "X = 1"},
    ],
    ids=["macOS", "deep", "beside others", "zip in a zip", "no main.py"],
)
def test_wrapping_folders_and_litter_are_looked_through(agon, files):
    assert action_of(agon, agon.write("ann.zip", zip_of(files))) == 7
    assert action_of(agon, hand_in(agon, files, "unzipped")) == 7


def test_a_zip_with_the_backslashes_of_windows(agon):
    files = {"bot\\main.py": "from lib import x\n" + source("py", "x.X"), "bot\\lib\\x.py": "X = 9"}
    assert action_of(agon, agon.write("ann.zip", zip_of(files))) == 9


@needs_sdk
def test_the_zip_that_pack_writes_plays(agon):
    agon.run("new", "mine", "--lang", "python")
    assert action_of(agon, agon.json("pack", "mine")["archive"]) > 0


def test_a_game_in_an_archive(agon):
    game = ROOT / "examples/connect-four"
    files = {f"c4/{path.relative_to(game)}": path for path in game.rglob("*") if path.is_file()}
    agon.write("game.zip", zip_of({name: path.read_bytes() for name, path in files.items()}))
    assert agon.match("random", "random", game="game.zip").header["game"] == "connect-four"


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["sandbox", "open"])
def test_scripts_with_crlf_run(agon, flags):
    script = "#!/bin/sh\r\nset -e\r\nexec python3 b.py\r\n"
    folder = hand_in(agon, {"agent.toml": 'run="./run.sh"', "run.sh": script, "b.py": BOT})
    assert action_of(agon, folder, *flags) == 7
    assert (folder / "run.sh").read_bytes() == script.encode()


def unmarked_zip(name, encoding="gbk"):
    """A zip as Chinese Windows or a Mac makes it: nothing says what encoding its names have."""
    stand_in = "Z" * len(name.encode(encoding))
    bot = source("py", f"len(open('{name}.txt').read())")
    data = zip_of({f"{stand_in}/main.py": bot, f"{stand_in}/{stand_in}.txt": "12345"})
    return data.replace(stand_in.encode(), name.encode(encoding))


def test_the_organiser_names_the_encoding_of_a_zip(agon):
    agon.write("ann.zip", unmarked_zip("张三丰"))
    assert action_of(agon, "ann.zip", "--encoding", "GBK") == 5
    assert "FileNotFoundError" in agon.match("ann.zip", "random").detail
    assert "klingon" in refusal_of(agon, "ann.zip", "--encoding", "klingon")


def test_an_encoding_leaves_a_zip_from_a_mac_as_it_is(agon):
    agon.write("ann.zip", unmarked_zip("张三丰", "utf-8"))
    assert action_of(agon, "ann.zip", "--encoding", "GBK") == 5


@pytest.mark.parametrize(
    ("flags", "name"), [([], r"\xd5\xc5\xc8\xfd"), (["--encoding", "gbk"], "张三")]
)
def test_a_folder_whose_name_is_not_utf8_plays_and_resumes(agon, flags, name):
    folder = hand_in(agon, {"main.py": BOT}, os.fsdecode("张三".encode("gbk")))
    event = ["tournament", *SHORT, folder, "random", "--games", 2, "--out", "results", *flags]
    for _ in range(2):
        rows = agon.json(*event, errors="replace")["standings"]
        assert {row["agent"]: row["forfeits"] for row in rows} == {name: 0, "random": 0}
    assert len(logs_of(agon.folder / "results")) == 2
    assert not (agon.folder / "results/damaged").exists()


def test_paths_and_links_that_leave_the_folder_are_refused(agon):
    victim = agon.write("victim.txt", "whole")
    link, same = tarfile.SYMTYPE, tarfile.LNKTYPE
    for number, entries in enumerate(
        [
            [("../" * 12 + str(victim), "gone")],
            [(str(victim), "gone")],
            [("out", (link, str(agon.folder))), ("out/victim.txt", "gone")],
            [("secret", (link, "../../victim.txt"))],
            [("secret", (same, str(victim)))],
            [("a/b", (link, "..")), ("secret", (link, "a/b/.."))],
            [("a/b", (link, "..")), ("a/b/c", (link, "../.."))],
        ]
    ):
        archive = agon.write(f"{number}.tar", tar_of(("main.py", BOT), *entries))
        refusal = refusal_of(agon, archive)
        assert f"cannot use the archive {number}.tar" in refusal
        assert number == 6 or "leads out of its folder" in refusal
    assert "leads out" in refusal_of(agon, agon.write("up.zip", zip_of({"../main.py": BOT})))
    assert victim.read_text() == "whole"
    inside = tar_of(("src/bot.py", BOT), ("main.py", (link, "src/bot.py")))
    assert action_of(agon, agon.write("inside.tar", inside)) == 7


def test_archives_past_the_limits_are_refused_before_they_are_unpacked(agon):
    cache = {"AGON_CACHE": str(agon.folder / "cache")}
    (agon.folder / "hole").touch()
    os.truncate(agon.folder / "hole", 100 << 30)
    subprocess.run(["tar", "cSf", "sparse.tar", "hole"], cwd=agon.folder, check=True)
    small = zip_of({"main.py": "x" * 1234})
    agon.write("large.zip", small.replace(struct.pack("<I", 1234), struct.pack("<I", 3 << 30)))
    with zipfile.ZipFile(agon.folder / "many.zip", "w") as many:
        for number in range(100_001):
            many.writestr(zipfile.ZipInfo(str(number)), "")
    for name in ["sparse.tar", "large.zip", "many.zip"]:
        assert "more than 2048 MiB or 100000 files" in refusal_of(agon, name, env=cache)
    nested = zip_of({"main.py": BOT})
    for _ in range(2):
        nested = zip_of({"in.zip": nested})
    assert "more than 2 deep" in refusal_of(agon, agon.write("nested.zip", nested), env=cache)
    assert sum(path.lstat().st_size for path in agon.folder.glob("cache/**/*")) < 1 << 20


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("bot.exe", b"MZ\x90\0", "a Windows program"),
        ("bot/bot.exe", b"MZ\x90\0", "a Windows program"),
        ("bot.zip", zip_of({"x/bot.exe": b"MZ\x90\0"}), "a Windows program"),
        ("bot", b"\xcf\xfa\xed\xfe", "a macOS program"),
        ("bot.rar", b"Rar!\x1a\7", "a RAR archive"),
        ("bot.ipynb", b"{}", "Export it as a .py"),
        ("bot.zip", b"<html>Please log in</html>", "Make it again"),
        ("bot.zip", zip_of({"main.py": BOT})[:100], "Make it again"),
        ("bot.zip", b"", "bot.zip"),
        ("bot.zip", zip_of({}), "no source"),
    ],
    ids=range(10),
)
def test_what_cannot_play_is_told_what_it_is(agon, name, content, expected):
    agon.write(name, content)
    refusal = refusal_of(agon, name.split("/")[0])
    assert expected in refusal
    assert "hiding" not in refusal


def test_damaged_archives_are_only_their_owners_loss(agon):
    dice = random.Random(1)
    clean = {"zip": zip_of({"a/main.py": BOT, "a/b/c": ""}), "tar": tar_of(("main.py", BOT))[:1536]}
    for number in range(60):
        ending = dice.choice(list(clean))
        data = bytearray(clean[ending])
        for _ in range(3):
            data[dice.randrange(len(data))] = dice.randrange(256)
        agon.write(f"class/{number}.{ending}", bytes(data))
    entries = [agon.write("good.zip", clean["zip"]), *agon.folder.glob("class/*")]
    rows = agon.json("check", *SHORT, *entries, "--turns", 1, "--start-ms", 3000, status=1)[
        "agents"
    ]
    assert (len(rows), rows[0]["ok"]) == (61, True)


def test_no_submission_can_take_anothers_name(agon):
    thief = hand_in(agon, {"main.py": BOT, "agent.toml": 'name = "002_B"'}, "001_a")
    owner = hand_in(agon, {"main.py": BOT}, "002_b")
    assert [seat["agent"] for seat in agon.match(thief, owner).seats] == ["001_a", "002_b"]
    assert agon.match(thief, "random").seats[0]["agent"] == "002_B"


@pytest.mark.parametrize("odd", ["loop", "fifo"])
@pytest.mark.parametrize(
    "command",
    [
        "match elimination ./ODD random",
        "match ./ODD random random",
        "match elimination random random --languages ODD",
        "match elimination random random --packages ODD",
        "match elimination random random --log ODD/log.jsonl",
        "tournament floodit random --boards ODD --out results",
        "match tetris weighted:file=ODD",
        "pack ODD",
        "replay ODD/log.jsonl",
        "standings ODD",
    ],
)
def test_a_link_loop_or_a_fifo_is_bad_input(agon, odd, command):
    (agon.folder / "loop").symlink_to("loop")
    os.mkfifo(agon.folder / "fifo")
    assert odd in agon.refuses(*command.replace("ODD", odd).split(), timeout=30)

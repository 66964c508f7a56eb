"""A class: the roster, the grades and the private reports."""

import csv
import io

import pytest
from events import TINY, coins, crasher, rows_of
from harness import SANITIZED, peak_memory_mb

ROSTER = [
    ["Student ID", "Name", "Group", "Submission", "Email"],
    ["00123", "张伟", "01", "", "a@example.org"],
    ["00124", 'Lee, "Ann"', "=1+1", "team.sh", ""],
    ["00125", "王芳", "02", "C:\\handed in\\Team.SH", ""],
    ["00126", "Nobody", "02", "", ""],
    ["", "", "", "", ""],
]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def report(agon):
    field = [*coins(agon, ["hw2_00123_张伟", "team"]), crasher(agon, "stray")]
    return agon.json("tournament", *TINY, *field, "--games", 2, "--out", "r")


def grades(agon, roster, *flags):
    path = agon.write("class.csv", roster)
    agon.run("grades", "r", "--roster", path, "--out", "grades.csv", "--force", *flags)
    return (agon.folder / "grades.csv").read_bytes()


def test_grades_open_in_excel_however_it_saved_the_roster(agon, report):
    plain = grades(agon, as_csv(ROSTER))
    assert plain.startswith(b"\xef\xbb\xbf")
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(plain.decode("utf-8-sig")))}
    assert {id: (row["name"], row["group"], row["agent"]) for id, row in rows.items()} == {
        '="00123"': ("张伟", '="01"', "hw2_00123_张伟"),
        '="00124"': ('Lee, "Ann"', "'=1+1", "team"),
        '="00125"': ("王芳", '="02"', "team"),
        '="00126"': ("Nobody", '="02"', ""),
        "": ("", "", "stray"),
    }
    assert float(rows['="00125"']["points"]) == rows_of(report)["team"]["points"]
    assert (rows['="00126"']["marks"], rows['="00126"']["rank"]) == ("no-submission", "")
    for saved, flags in [
        (as_csv(ROSTER).encode("utf-8-sig"), []),
        (as_csv(ROSTER, delimiter="\t").encode("utf-16"), []),
        (as_csv(ROSTER, delimiter=";").encode("gbk"), ["--encoding", "GBK"]),
        ("sep=;\r\n" + as_csv(ROSTER, delimiter=";", quoting=csv.QUOTE_ALL).rstrip(), []),
    ]:
        assert grades(agon, saved, *flags) == plain
    assert "hw2_00123" in grades(agon, "id\n123\n").decode().split('123"""')[1].splitlines()[0]
    assert agon.run("standings", "r", "--csv").stdout.startswith("\ufeffrank,")


def test_agents_that_tie_share_a_rank_in_the_grades(agon):
    field = [*coins(agon, ["good"]), crasher(agon, "bad"), crasher(agon, "worse")]
    agon.run("tournament", *TINY, *field, "--games", 2, "--out", "r")
    rows = csv.DictReader(io.StringIO(grades(agon, as_csv(ROSTER[:1])).decode("utf-8-sig")))
    assert {row["agent"]: row["rank"] for row in rows} == {"good": "1", "bad": "2", "worse": "2"}


def test_a_bad_roster_is_refused_with_its_remedy(agon, report):
    for roster, expected in [
        (as_csv(ROSTER).encode("gbk"), "--encoding GBK"),
        (b"PK\x03\x04 a workbook", "save it as CSV"),
        ("name\nann\n", "no column called id"),
        ("", "no column called id"),
        ("id\n1\n1\n", "row 3 has the id '1' again"),
        ("id,name\n2.02101E+11,ann\n", "Format that column as text"),
        ('id,name\n1,"ann\n2,bob\n', "never closed"),
    ]:
        path = agon.write("class.csv", roster)
        assert expected in agon.refuses("grades", "r", "--roster", path, "--out", "grades.csv")
    assert not (agon.folder / "grades.csv").exists()


def test_huge_lists_are_refused_in_little_memory(agon, report):
    for roster, status in [("id\n" + ",\n" * 8_000_000, 0), ("id" + "," * 8_000_000, 2)]:
        path = agon.write("class.csv", roster)
        judge = agon.start("grades", "r", "--roster", path, "--out", f"grades{status}.csv")
        assert (peak_memory_mb(judge) < 200 or SANITIZED, judge.returncode) == (True, status)
    crowd = agon.write("crowd.toml", f"game = 'floodit'\nagents = {['random'] * 30_000}")
    assert "2000" in agon.refuses("tournament", crowd, "--out", "crowd", timeout=15)


def test_each_report_has_its_own_output_and_no_one_elses(agon, report):
    roster = agon.write("class.csv", as_csv(ROSTER))
    written = agon.json("reports", "r", "--roster", roster, "--replays", 2, "--out", "reports")
    folders = {each["agent"]: agon.folder / each["folder"] for each in written["reports"]}
    assert set(folders) == set(rows_of(report))
    for name, folder in folders.items():
        assert [len(list(folder.glob(part))) for part in ("logs/*", "replays/*")] == [4, 2]
        text = "".join(path.read_text() for path in folder.rglob("*.*"))
        for other in folders:
            assert (f"secret of {other}" in text) == (other == name)
            assert other == name or f"idea of {other}" not in text
        for log in folder.glob("logs/*"):
            agon.run("replay", log, "--verify")
    assert "00125  王芳" in (folders["team"] / "report.txt").read_text()
    assert "secret of stray" in (folders["stray"] / "report.txt").read_text()

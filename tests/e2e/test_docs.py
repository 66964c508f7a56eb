"""The manual's examples, run as they stand."""

import itertools
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from harness import ROOT, TORCH, commands_of, compile_cpp, needs_sdk


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def run_commands(agon, block):
    commands = [shlex.split(line, comments=True) for line in block.splitlines()]
    assert all(command[0] == "agon" for command in commands)
    return [agon.run(*command[1:]).stdout for command in commands]


@needs_sdk
def test_the_readme(agon):
    first, second = blocks("README.md", "sh")
    _, played, _, compared = run_commands(agon, first)
    assert played.startswith("greedy wins") and compared.startswith("mybot is better")
    rules, agent = blocks("README.md", "cpp")
    agon.write("nim/game.toml", blocks("README.md", "toml")[0])
    agon.write("nim/rules.hpp", rules)
    assert run_commands(agon, second)[0].count(" ok ") == 2
    agon.write("first/main.cpp", agent)
    assert agon.match("first", "random").verdicts == ["ok", "ok"]
    assert agon.json("pack", "first")["language"] == "cpp"


@needs_sdk
def test_the_python_functions_example(agon):
    command = [sys.executable, "-c", blocks("docs/scripting.md", "python")[0]]
    printed = subprocess.check_output(command, cwd=agon.folder, env=agon.env, text=True)
    assert printed == "[1, 2] ok\nbetter\n['bob', 'ann']\n"


@needs_sdk
@pytest.mark.parametrize("header", ["beam.hpp", "astar.hpp"])
def test_a_search_example_prints_what_it_says(agon, header):
    (source,) = [block for block in blocks("docs/search.md", "cpp") if header in block]
    program = compile_cpp(agon.write("example.cpp", source), agon.folder / "example")
    printed = subprocess.run([program], check=True, capture_output=True, text=True, timeout=60)
    assert printed.stdout == source.split("// Prints: ")[1].strip()


def test_the_protocols_agent(agon):
    agon.write("bot.py", blocks("docs/protocol.md", "python")[0])
    assert agon.match("bot.py", "random").verdicts == ["ok", "ok"]


def test_the_organisers_guide(agon):
    agon.bot(name="submissions/ann.py")
    agon.write("final.toml", blocks("docs/tournaments.md", "toml")[0])
    (standings,) = run_commands(agon, blocks("docs/tournaments.md", "sh")[0])
    assert re.search(r"1 +baseline +4 +4-0-0", standings)


def test_the_external_game(agon):
    agon.write("nim/game.toml", blocks("docs/external-games.md", "toml")[0])
    agon.write("nim/referee.py", blocks("docs/external-games.md", "python")[0])
    agon.bot("action = message['observation']['stones'] % 4 or 1", name="ann.py")
    agon.bot("action = 1", name="bob.py")
    _, verified, standings = run_commands(agon, blocks("docs/external-games.md", "sh")[0])
    assert verified.startswith("Verified")
    assert re.search(r"1 +ann", standings)


def test_eliminations_generator_and_its_vector():
    page, code = "docs/games/elimination.md", {}
    exec(blocks(page, "python")[0], code)
    table = (ROOT / page).read_text().split("Test vector")[1]
    words, outputs, colours = re.findall(r"\| `([0-9a-f ]+)` \|\n", table)
    seeded = numpy.random.SeedSequence(1).generate_state(4, numpy.uint64)
    assert words == " ".join(f"{word:016x}" for word in seeded)
    assert outputs == " ".join(f"{word:016x}" for word in numpy.random.PCG64(1).random_raw(3))
    assert colours == "".join(map(str, numpy.random.default_rng(1).integers(0, 5, 40)))
    for seed, colors in [(1, 5), (0, 4), (2**64 - 1, 7)]:
        numpys = numpy.random.default_rng(seed)
        sheets = [colour for _ in range(9) for colour in numpys.integers(0, colors, 25)]
        assert list(itertools.islice(code["colours"](seed, colors), 225)) == sheets


def test_the_table_of_languages(agon):
    table = agon.write("languages.toml", blocks("docs/submissions.md", "toml")[1])
    perl = r"""$| = 1; <>; print qq({"ready":true}\n);
        /("turn":\d+)/ and print qq({$1,"action":7}\n) while <>;"""
    match = agon.match(agon.write("bot.pl", perl), "random", "--languages", table)
    assert (match.verdicts, match.moves[0]["action"]) == (["ok", "ok"], 7)


@pytest.mark.torch
def test_self_play_data_loads_into_pytorch(agon):
    run_commands(agon, blocks("docs/learning.md", "sh")[0])
    command = [TORCH / "bin/python3", "-c", blocks("docs/learning.md", "python")[2]]
    assert subprocess.check_output(command, cwd=agon.folder) == b"torch.Size([4000, 20, 20])\n"


@pytest.mark.parametrize("reader", ["contestant", "organiser", "game-author"])
def test_a_guides_commands_print_what_it_shows(agon, reader):
    def shape(text):
        """Times, random seeds and whole paths differ from run to run."""
        return re.sub(r" /\S+|[\d.]+ ms|seed \d{10,}", " …", text).split()

    page = (ROOT / f"docs/guide-{reader}.md").read_text()
    for language, block in re.findall(r"```(console|python)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            agon.write("mybot/main.py", block)
        for line, shown in re.findall(
            r"^\$ (.*)\n((?:[^$].*\n|\n)*?)(?=\$|\Z)", block, re.MULTILINE
        ):
            wanted = shape(shown.split("...\n")[0])
            printed = shape(run_commands(agon, line)[0])
            assert wanted == (printed[: len(wanted)] if "...\n" in shown else printed), line


def test_links_lead_somewhere():
    def prose(page):
        return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)

    def anchors(page):
        headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]

    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / name if name else page
            assert target.exists(), f"{page}: {name}"
            assert not anchor or anchor in anchors(target), f"{page}: {name}#{anchor}"


def test_every_page_is_in_the_readme():
    index = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/**/*.md") if page.name not in index] == []


def test_the_program_names_only_pages_that_exist():
    for folder in ["judge", "sdk", "agents", "cmake", "examples", "protocol", "scripts"]:
        for path in filter(Path.is_file, (ROOT / folder).rglob("*")):
            for page in re.findall(rb"docs/[\w/-]+\.md", path.read_bytes()):
                assert (ROOT / page.decode()).exists(), f"{path}: {page}"


def test_every_flag_in_the_manual_exists(agon):
    helps = "".join(text for _, text in commands_of(agon)) + (ROOT / "dev").read_text()
    helps += agon.run("games").stdout + subprocess.getoutput(f"{agon.reference('greedy')} --help")
    of_other_programs = {"--user", "--mode", "--protocol", "--describe"}
    css_variables = {"--card", "--ink", "--line", "--seat"}
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        text = page.read_text()
        flags = re.findall(r"`(--[a-z-]+)", text)
        for line in re.findall(r"(?m)(?:^|`|\$ )agon ([^`#\n]*)", text):
            flags += re.findall(r" (--[a-z-]+)", line)
        known = set(re.findall(r"--[a-z-]+", helps)) | of_other_programs | css_variables
        assert set(flags) - known == set(), page

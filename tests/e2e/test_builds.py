"""Agents with no manifest, the table of languages, packages, and the builds' limits and caches."""

import os
import shutil
import subprocess

import pytest
from harness import SHORT, logs_of, needs_sdk, wait_for
from submissions import action_of, hand_in, refusal_of, source, zip_of

CALLS_HELPER = source("c", "helper()", "int helper(void);")
HELPER = "int helper(void) { return 7; }"
CMAKE = "cmake_minimum_required(VERSION 3.10)\nproject(bot C)\n"
MAKEFILE = "play: play.o helper.o\r\n\t$(CC) $^ -o $@\r\n"

PROJECTS = {
    "one C file": {"bot.c": source("c", "(int)sqrt(49 + turn)", "#include <math.h>")},
    "C files": {
        "src/play.c": source("c", "helper()", '#include "helper.h"'),
        "src/helper.c": HELPER,
        "include/helper.h": "int helper(void);",
    },
    "C in UTF-16": {"main.c": source("c").replace("\n", "\r\n").encode("utf-16")},
    "Java with a comment in GBK": {"Bot.java": source("java", 7, "// 注释").encode("gbk")},
    "C++ that includes a source": {
        "main.cpp": source("c", "helper()", '#include "helper.cpp"'),
        "helper.cpp": HELPER,
        "old_try.cpp": "int main() { nonsense }",
    },
    "Make, with objects from home": {
        "Makefile": MAKEFILE,
        "play.c": CALLS_HELPER,
        "helper.c": HELPER,
        "helper.o": "stale",
        "play": "stale",
    },
    "CMake, with a build folder from home": {
        "CMakeLists.txt": CMAKE + "add_executable(play a.c b.c)",
        "a.c": CALLS_HELPER,
        "b.c": HELPER,
        "build/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=C:/Users/ann",
    },
    "Java in packages": {
        "pom.xml": "<project/>",
        "src/main/java/edu/ann/Bot.java": "\ufeff" + source("java", "Help.X", "package edu.ann;"),
        "src/main/java/edu/ann/Help.java": "package edu.ann; class Help { static int X = 7; }",
        "src/test/java/BotTest.java": "import org.junit.Test;",
    },
    "Node with a package": {
        "package.json": '{"scripts": {"start": "node src/go.js"}, "dependencies": {"seven": "1"}}',
        "src/go.js": source("js", 'require("seven")'),
        "node_modules/seven/index.js": "module.exports = 7;",
    },
}


@needs_sdk
@pytest.mark.parametrize("project", PROJECTS)
def test_a_usual_project_needs_no_manifest(agon, project):
    assert action_of(agon, hand_in(agon, PROJECTS[project])) == 7


@needs_sdk
def test_a_lone_source_builds_for_anyone(anyone):
    assert action_of(anyone, anyone.write("-my bot's.c", source("c"))) == 7


def test_a_compiler_with_its_own_sysroot_as_in_conda_finds_the_sdks_json_library(agon):
    search = "echo '#include <nlohmann/json_fwd.hpp>' | g++ -xc++ --sysroot=/none -M -MG - >found"
    assert action_of(agon, built_by(agon, f"{search}; grep -q /nlohmann/json_fwd found")) == 7


@needs_sdk
def test_cmake_finds_the_sdk_and_c_simulates_through_agon_h(agon):
    program = r"""
    #include <agon.h>
    #include <assert.h>
    #include <stdio.h>
    #include <string.h>
    int main() {
      char start[9999], line[9999];
      fgets(start, sizeof start, stdin);
      puts("{\"ready\":true}");
      for (int turn; fflush(stdout), fgets(line, sizeof line, stdin);) {
        if (sscanf(line, "{\"type\":\"turn\",\"turn\":%d", &turn) != 1) break;
        if (agon_env_from_turn(start, "{", 0) || !strstr(agon_last_error(), "JSON")) return 1;
        agon_env* env = agon_env_from_turn(start, line, 0);
        agon_env* copy = agon_env_copy(env);
        const int last = agon_env_move_count(env) - 1;
        double reward = 0;
        if (agon_env_move(env, last + 1) || agon_env_step(copy, "-1", NULL) != -1) return 2;
        agon_env_step_move(copy, last, &reward);
        printf("{\"turn\":%d,\"action\":%s,\"note\":\"[%g,%g,%d,%d]\"}\n", turn,
               agon_env_move(env, last), reward, agon_env_score(copy, 0) - agon_env_score(env, 0),
               agon_env_to_move(copy), agon_env_done(copy));
        agon_env_free(copy);
        agon_env_free(env);
      }
    }"""
    lists = CMAKE.replace(" C)", " C CXX)") + "find_package(agon REQUIRED)\n"
    lists += "add_executable(b b.cpp)\ntarget_link_libraries(b agon::sdk)"
    project = hand_in(agon, {"CMakeLists.txt": lists, "b.cpp": program})
    for agent in [agon.write("bot.c", program), project]:
        match = agon.match(agent, "random")
        assert match.notes() == [[move["reward"]] * 2 + [1, 0] for move in match.moves[::2]]
        assert match.moves[0]["reward"] >= 3


@needs_sdk
@pytest.mark.parametrize(
    ("files", "candidates"),
    [
        ({"a.py": source("py"), "b.py": source("py", 8)}, ["a.py (Python)", "b.py (Python)"]),
        ({"a.c": source("c"), "b.js": source("js", 8)}, ["a.c (C)", "b.js (JavaScript)"]),
        ({"Makefile": "all: a b", "a.c": source("c"), "b.c": source("c", 8)}, ["  a\n  b"]),
    ],
)
def test_an_ambiguous_folder_is_shown_the_manifest_that_settles_it(agon, files, candidates):
    refusal = refusal_of(agon, hand_in(agon, files))
    assert all(candidate in refusal for candidate in candidates)
    agon.write("bot/agent.toml", refusal.split("agent.toml with:")[1])
    assert action_of(agon, "bot") == 7


def test_the_organiser_adds_and_refuses_languages(agon):
    sed = r"""1s/.*/{"ready":true}/p; s/.*\("turn":[0-9]*\).*/{\1,"action":7}/p"""
    agon.write("bot.sed", sed)
    table = agon.write(
        "languages.toml",
        'allow = ["sed", "Python"]\n[languages.sed]\nsources = [".sed"]\nrun = "sed -unf {main}"',
    )
    flags = ["--languages", table]
    assert "cannot tell how to run" in refusal_of(agon, "bot.sed")
    assert action_of(agon, "bot.sed", *flags) == 7
    assert action_of(agon, agon.write("bot.py", source("py")), *flags) == 7
    for other in [
        agon.write("bot.js", source("js")),
        agon.write("bot.c", source("c")),
        agon.write("bot.txt", "#!/usr/bin/node\n" + source("js")),
        hand_in(agon, {"agent.toml": 'run = "node b.js"', "b.js": source("js")}, "own"),
    ]:
        assert "It accepts: sed, python" in refusal_of(agon, other, *flags)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('allow = ["pyton"]', "did you mean 'python'"),
        ("[languages.ruby]\ntitle = 'Ruby'", 'it needs "sources"'),
        ("[languages.go]\nbiuld = 'x'", "did you mean 'build'"),
        ("[languages.go.variables]\nA = '{cpus}'", "unknown placeholder"),
        ("version = 2", "version"),
        ("languages = 3", "languages.toml"),
    ],
)
def test_a_wrong_table_of_languages_is_refused(agon, text, expected):
    table = agon.write("languages.toml", text)
    assert expected in refusal_of(agon, "random", "--languages", table)


def wheel(name, code, requires=""):
    about = f"{name}-1.0.dist-info"
    return zip_of(
        {
            f"{name}.py": code,
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{requires}",
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/RECORD": "",
        }
    )


def test_requirements_come_from_the_organisers_wheels_or_are_named(anyone):
    seven = wheel("seven", "from six6 import X\nX += 1", "Requires-Dist: six6\n")
    anyone.write("wheels/seven-1.0-py3-none-any.whl", seven)
    anyone.write("wheels/six6-1.0-py3-none-any.whl", wheel("six6", "X = 6"))
    wanted = "# mine\r\nnumpy\r\nrandom\r\nseven==1.0\r\n".encode("utf-16")
    bot = "import numpy, seven\n" + source("py", "seven.X")
    folder = hand_in(anyone, {"main.py": bot, "requirements.txt": wanted})
    refusal = refusal_of(anyone, folder)
    assert "seven==1.0" in refusal
    assert "--packages" in refusal
    assert action_of(anyone, folder, "--packages", "wheels") == 7


def test_a_missing_node_package_is_named(agon):
    files = {"package.json": '{"dependencies": {"left-pad": "1"}}', "index.js": source("js")}
    assert "missing: left-pad" in refusal_of(agon, hand_in(agon, files))


def built_by(agon, build, action=7, name="bot"):
    manifest = f"build = '''{build}'''\nrun = 'python3 main.py'"
    return hand_in(agon, {"agent.toml": manifest, "main.py": source("py", action)}, name)


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["sandbox", "open"])
@pytest.mark.parametrize("build", ["yes > build.log", "truncate -s 100G hole"])
def test_a_build_has_a_size_limit(agon, build, flags):
    cache = agon.folder / "cache"
    refusal = refusal_of(agon, built_by(agon, build), *flags, env={"AGON_CACHE": str(cache)})
    assert "size limit: it made more than 2 GiB" in refusal
    assert sum(path.lstat().st_size for path in cache.rglob("*")) < 50 << 20


COUNTS_BUILDS = 'echo >> "$AGON_BUILD_CACHE/runs"; wc -l < "$AGON_BUILD_CACHE/runs" > runs'


def test_a_builds_cache_serves_its_next_version_and_no_one_else(anyone):
    def version(name, text):
        anyone.write(f"{name}/version", text)
        return built_by(anyone, COUNTS_BUILDS, "int(open('runs').read())", name)

    assert [action_of(anyone, version("ann", text)) for text in "123"] == [1, 2, 3]
    # The same files as Ann's last, whose build used her cache.
    assert action_of(anyone, version("bob", "3")) == 1
    # An event's builds start clean, so that they depend on the submission alone.
    entries = version("ann", "4"), version("bob", "5")
    anyone.run("tournament", *SHORT, *entries, "--games", 2, "--out", "results")
    logs = logs_of(anyone.folder / "results")
    assert {move["action"] for log in logs for move in log.moves} == {1}


def test_a_build_can_write_nowhere_that_another_reads(anyone):
    places = '/agon/include/agon /agon/lib "$AGON_TOOLS" "$AGON_PACKAGES" /agon/original/*'
    probe = f"for place in {places}; do test -d $place && ! touch $place/x || exit 1; done"
    anyone.write("wheels/readme", "")
    assert action_of(anyone, built_by(anyone, probe), "--packages", "wheels") == 7


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_builds_run_side_by_side(agon):
    agon.write("meeting/readme", "")
    meet = "touch {0}/meeting/{1}; until test -e {0}/meeting/{2}; do sleep 0.01; done"
    pair = [
        built_by(agon, meet.format(agon.folder, *names), name=names[0]) for names in ["ab", "ba"]
    ]
    assert agon.match(*pair, "--no-sandbox", "--build-ms", 20000).verdicts == ["ok", "ok"]


def test_a_change_under_a_mount_or_in_the_sdk_causes_a_rebuild(agon, public_build):
    agon.prefix = shutil.copytree(
        public_build, agon.folder / "prefix", symlinks=True, copy_function=os.link
    )
    header = agon.write("shared/n.h", "1")
    sdk_header = agon.write("prefix/include/agon/n.hpp", "2")
    bot = built_by(agon, f"cat {header} $CPATH/agon/n.hpp > n", "int(open('n').read())")
    assert action_of(agon, bot, "--mount", "shared") == 12
    header.write_text("3")
    assert action_of(agon, bot, "--mount", "shared") == 32
    sdk_header.write_text("4")
    assert action_of(agon, bot, "--mount", "shared") == 34


def test_an_edit_during_the_builds_changes_neither_the_hash_nor_the_play(agon):
    last = built_by(agon, "true", name="last")
    before = agon.match(last, "random").header["agents"][0]["hash"]
    edit = f"sed -i s/7/8/ {last}/main.py"
    editors = [built_by(agon, edit, 1 + i, f"first{i}") for i in range(os.cpu_count())][:4]
    event = ["tournament", *SHORT, *editors, last, "--games", 2, "--no-sandbox", "--out", "results"]
    agon.run(*event, env={"AGON_CACHE": str(agon.folder / "cache")})
    assert '"action": 8' in (last / "main.py").read_text()
    played = {
        (log.header["agents"][move["seat"]]["hash"], move["action"])
        for log in logs_of(agon.folder / "results")
        for move in log.moves
        if log.seats[move["seat"]]["agent"] == "last"
    }
    assert played == {(before, 7)}


def test_outside_the_sandbox_a_tournament_plays_the_snapshot(agon):
    script = agon.folder / "bot.py"
    script.write_text(f"open({str(script)!r}, 'w').write('edited')\n" + source("py"))
    event = ["tournament", *SHORT, script, "random", "--games", 4, "--no-sandbox", "-j", 1]
    rows = agon.json(*event, "--out", "results")["standings"]
    assert script.read_text() == "edited"
    assert [row["forfeits"] for row in rows] == [0, 0]


@pytest.mark.parametrize("victim", ["main.py", "."])
@pytest.mark.thorough
def test_files_that_vanish_from_the_cache_are_the_hosts_fault_and_come_back(agon, victim):
    agon.env["AGON_CACHE"] = str(agon.folder / "cache")
    bot = hand_in(agon, {"main.py": "import time; time.sleep(0.1)\n" + source("py")})
    event = ["tournament", *SHORT, bot, "random", "--games", 12, "-j", 1, "--out", "results"]
    judge = agon.start(*event)
    wait_for(lambda: list(agon.folder.glob("results/matches/*.jsonl")))
    for copy in list(agon.folder.glob("cache/agents/*/main.py")):
        subprocess.run(["rm", "-r", (copy.parent / victim).resolve()], check=True)
    _, errors = judge.communicate(timeout=120)
    assert judge.returncode in (0, 3), errors
    rows = agon.json(*event)["standings"]
    assert [(row["games"], row["forfeits"]) for row in rows] == [(12, 0), (12, 0)]

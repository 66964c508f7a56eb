"""Rust, Go and C#, with the toolchains on the user's PATH, wherever they are installed."""

import io
import tarfile

import pytest
from harness import needs_sdk
from submissions import action_of, hand_in, refusal_of, source

pytestmark = [pytest.mark.toolchains, needs_sdk, pytest.mark.usefixtures("toolchains")]

CARGO = '[package]\nname = "{}"\nversion = "1.0.0"\nedition = "2021"\n'
CSPROJ = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType>
<TargetFramework>net6.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings>
</PropertyGroup></Project>"""


@pytest.mark.parametrize(
    ("ending", "cores"),
    [
        ("go", "runtime.GOMAXPROCS(0)"),
        ("rs", 'std::env::var("RAYON_NUM_THREADS").unwrap()'),
        ("cs", "Environment.ProcessorCount"),
    ],
)
def test_a_lone_source_plays_and_is_told_its_cores(agon, ending, cores):
    bot = source(ending, cores, 'import "runtime"' if ending == "go" else "")
    assert action_of(agon, agon.write(f"My bot.{ending}", bot), "--cores", 3) == 3


PROJECTS = {
    "go with its own commands": {
        "agent.toml": 'build = "go build -o bot main.go"\nrun = "./bot"',
        "main.go": source("go"),
    },
    "a go module": {
        "go.mod": "module example.org/ann\n\ngo 1.19\n",
        "cmd/play/main.go": source("go", "think.X", 'import "example.org/ann/think"'),
        "think/think.go": "package think\nconst X = 7",
    },
    "cargo with its own commands": {
        "agent.toml": 'build = "cargo build --release --offline"\nrun = "target/release/bot"',
        "Cargo.toml": CARGO.format("bot"),
        "src/main.rs": source("rs"),
    },
    "a visual studio solution for an older .NET": {
        "Ann.sln": "",
        "Ann/Ann.csproj": CSPROJ,
        "Ann/Bot.cs": source("cs"),
        "Ann/obj/project.assets.json": "stale",
    },
}


@pytest.mark.parametrize("project", PROJECTS)
def test_a_usual_project_plays(agon, project):
    assert action_of(agon, hand_in(agon, PROJECTS[project])) == 7


def test_dotnet_keeps_its_garbage_under_the_memory_limit(agon):
    churn = """static byte[][] ring = new byte[2000][];
      static int Churn() {
        for (int i = 0; i < 60000; i++) ring[i % 2000] = new byte[10000]; return 7; }"""
    bot = agon.write("Bot.cs", source("cs", "Churn()", churn))
    assert action_of(agon, bot, "--memory-mb", 256) == 7


def test_crates_come_from_the_organisers_folder_or_are_named(agon):
    (agon.folder / "crates").mkdir()
    with tarfile.open(agon.folder / "crates/seven-1.0.0.crate", "w:gz") as crate:
        files = {"Cargo.toml": CARGO.format("seven"), "src/lib.rs": "pub const X: i32 = 7;"}
        for name, text in files.items():
            header = tarfile.TarInfo(f"seven-1.0.0/{name}")
            header.size = len(text)
            crate.addfile(header, io.BytesIO(text.encode()))
    manifest = CARGO.format("ann") + '[dependencies]\nseven = "1"'
    folder = hand_in(agon, {"Cargo.toml": manifest, "src/main.rs": source("rs", "seven::X")})
    refusal = refusal_of(agon, folder)
    assert "seven" in refusal
    assert "--packages" in refusal
    assert action_of(agon, folder, "--packages", "crates") == 7
    agon.write("bot/src/main.rs", source("rs", "seven::X + 1"))
    assert action_of(agon, folder, "--packages", "crates") == 8


def test_a_missing_go_module_is_named(agon):
    bot = agon.write("bot.go", source("go", "seven.X", 'import "example.org/seven"'))
    refusal = refusal_of(agon, bot)
    assert "example.org/seven" in refusal
    assert "go mod vendor" in refusal


def test_one_submission_cannot_spoil_gos_cache_for_another(agon):
    spoil = "find $GOCACHE -type f -name '*-d' -exec truncate -s 9 {} + -print | grep -q ."
    files = PROJECTS["go with its own commands"] | {
        "agent.toml": f'build = "{spoil}"\nrun = "true"'
    }
    assert agon.match(hand_in(agon, files, "first"), "random").verdicts[0] == "crash"
    # With -x, Go prints a `compile` command for each package that is not in its cache.
    build = "go build -x -o bot main.go 2>log && test $(grep -c '/compile ' log) = 1"
    files |= {"agent.toml": f'build = "{build}"\nrun = "./bot"'}
    assert action_of(agon, hand_in(agon, files, "second")) == 7

"""The SDK under a second compiler."""

import shutil
import subprocess

import pytest
from harness import BUILD, ROOT, needs_system_tools


@needs_system_tools
@pytest.mark.thorough
def test_one_seed_gives_one_game_under_gcc_and_clang(agon):
    clang = next(filter(shutil.which, ["clang++-22", "clang++-19", "clang++"]))
    patterns = ["protocol/*.cpp", "sdk/agent/*.cpp", "sdk/games/elimination/**/*.cpp"]
    patterns += ["sdk/learn/network.cpp", "sdk/random.cpp", "sdk/settings.cpp", "sdk/search/*.cpp"]
    sources = [path for pattern in patterns for path in ROOT.glob(pattern)]
    includes = [f"-I{BUILD}/{part}/include" for part in ["sdk", "protocol"]]
    bot = agon.folder / "bot"
    agent = ROOT / "agents/elimination/sampled.cpp"
    # As one unit they compile several times faster. Each engine must be a unit of its own.
    apart = [path for path in sources if path.parent.name == "kernel"]
    unit = agon.write(
        "all.cpp", "".join(f'#include "{path}"\n' for path in sources if path not in apart)
    )
    subprocess.run(
        [clang, "-std=c++20", "-w", *includes, unit, *apart, agent, "-o", bot], check=True
    )

    def actions(player):
        match = agon.match(player, player, "--seed", 9, "--move-ms", 20000, rounds=30)
        return match.actions

    by_clang = actions(bot)
    assert len(by_clang) == 60
    assert by_clang == actions("sampled")

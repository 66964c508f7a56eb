"""How long the judge takes to build each starter. Usage: builds.py BUILD_FOLDER"""

import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from harness import Agon, run_benchmarks

SOURCES = {
    "cpp": "main.cpp",
    "rust": "src/bot.rs",
    "go": "bot.go",
    "java": "Bot.java",
    "csharp": "Bot.cs",
}


def starters(agon: Agon) -> None:
    agon.env = os.environ | {"AGON_CACHE": agon.env["AGON_CACHE"]}

    def seconds(folder: str, source: str | None) -> float:
        if source:
            with (agon.folder / folder / source).open("a") as file:
                print(f"// Edited at {time.time()}.", file=file)
        began = time.perf_counter()
        agon.run("match", "elimination", folder, "random", "-o", "rounds=1", timeout=900)
        return time.perf_counter() - began

    for language, source in SOURCES.items():
        ann, bob = f"{language}-ann", f"{language}-bob"
        for folder in [ann, bob]:
            agon.run("new", folder, "--lang", language)
        print(
            f"builds, {language}: the first {seconds(ann, None):.1f} s, "
            f"another agent {seconds(bob, source):.1f} s, "
            f"after an edit {seconds(ann, source):.1f} s, unchanged {seconds(ann, None):.2f} s"
        )


if __name__ == "__main__":
    run_benchmarks(starters)

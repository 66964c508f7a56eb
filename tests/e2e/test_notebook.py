"""The judge's commands as Python functions, in this process and in a real Jupyter kernel."""

import os
import sys

import pytest
from harness import needs_sdk, processes_with, wait_for

pytestmark = needs_sdk

SMALL = {"options": {"size": 8, "rounds": 5}}


@pytest.fixture
def sdk(agon, monkeypatch):
    import agon as package

    monkeypatch.chdir(agon.folder)
    for name, value in agon.env.items():
        monkeypatch.setenv(name, value)
    return package


@pytest.fixture
def kernel(agon):
    from jupyter_client.manager import KernelManager

    manager = KernelManager(transport="ipc", ip=str(agon.folder / "kernel"))
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(cwd=agon.folder, env=agon.env)
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=60)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def run_cell(client, code):
    """What the cell shows as HTML, and what it has printed."""
    outputs = []
    reply = client.execute_interactive(code, output_hook=outputs.append, timeout=120)
    assert reply["content"]["status"] == "ok", reply["content"]
    contents = [each["content"] for each in outputs]
    shown = "".join(each["data"]["text/html"] for each in contents if "data" in each)
    return shown, "".join(each.get("text", "") for each in contents)


def test_results_are_those_of_the_commands(agon, sdk):
    crasher = agon.bot("sys.exit(1)", name="-x=y.py")
    match = sdk.match("elimination", ["greedy", crasher], seed=1, move_ms=5000, **SMALL)
    assert [(seat.rank, seat.verdict) for seat in match.seats] == [(1, "ok"), (2, "crash")]
    kept = sdk.match("elimination", {"a": "greedy", "b": "random"}, log="m.jsonl", **SMALL)
    assert kept.result == agon.json("replay", "m.jsonl", "--verify")
    assert [seat["agent"] for seat in kept["seats"]] == ["a", "b"]

    compared = sdk.compare("elimination", "greedy", "random", sandbox=False, **SMALL)
    assert (compared.decision, compared.wins) == ("better", compared.games)
    solo = sdk.compare("blackjack", ["threshold", "random"], games=4, options={"hands": 5})
    assert solo.wins is None and solo.games == 4 and "mean scores" in solo._repr_html_()

    cup = sdk.tournament("elimination", ["random", "greedy"], games=4, out="cup", **SMALL)
    assert [(row.agent, row.wins) for row in cup.standings] == [("greedy", 4), ("random", 0)]
    assert cup.json == agon.json("standings", cup.folder)
    assert sdk.tournament("elimination", from_="cup", games=2, **SMALL).matches == 2
    assert not (agon.folder / "agon-logs").exists()


def test_a_failure_raises_an_error_of_its_kind(agon, sdk):
    agon.write("bad.c", "int main() { return undeclared_name; }")
    for call, kind, said in [
        (lambda: sdk.match("elimination", ["bad.c", "greedy"]), "build", "undeclared_name"),
        (lambda: sdk.match("elimination", ["greedy"] * 2, move_sm=1), "input", "--move-ms"),
        (lambda: sdk.compare("tetris", "random", "random", games=2, require="better"), "check", ""),
    ]:
        with pytest.raises(sdk.AgonError, match=said or "undecided") as raised:
            call()
        assert raised.value.kind == kind
    with pytest.raises(TypeError, match=r"agon\.play"):
        sdk.match("tetris", [len])


def test_a_notebook_shows_progress_replays_and_standings(agon, browser, kernel):
    _, client = kernel
    agents = {"<b>ann<b>": "greedy", "bob": "random"}
    run_cell(client, f"import agon; small = {SMALL}")
    table, printed = run_cell(client, f"agon.tournament('elimination', {agents}, **small)")
    assert "\r" in printed and "█" in printed and "10/10" in printed and "\x1b" not in printed
    replay, _ = run_cell(client, f"agon.match('elimination', {agents}, **small)")
    browser.driver.get(agon.write("notebook.html", f"<meta charset=utf-8>{table}{replay}").as_uri())
    assert browser.each("tbody td:nth-child(2)") == ["<b>ann<b>", "bob"]
    browser.driver.switch_to.frame(0)
    try:
        browser.wait_for_text(".seats", "<b>ann<b>")
    finally:
        browser.driver.switch_to.default_content()


def test_interrupting_a_cell_ends_the_judge(agon, kernel):
    manager, client = kernel
    marker = f"seed-{os.getpid()}"
    client.execute(
        f"import agon; agon.tournament('tetris', ['beam'], games=100000, seed='{marker}')"
    )
    wait_for(lambda: processes_with(f"--seed={marker}"))
    manager.interrupt_kernel()
    assert client.get_shell_msg(timeout=60)["content"]["ename"] == "KeyboardInterrupt"
    wait_for(lambda: not processes_with(f"--seed={marker}"))

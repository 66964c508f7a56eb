"""The smallest agent in each language, and ways to hand it in. Each plays the action ACTION."""

import io
import zipfile

from harness import SHORT

SOURCES = {
    "py": """import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print('{"ready":true}', flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"turn": message["turn"], "action": ACTION}), flush=True)
""",
    "c": r"""#include <stdio.h>
EXTRA
int main(void) {
  char line[65536];
  for (int turn; fgets(line, sizeof line, stdin); fflush(stdout)) {
    if (sscanf(line, "{\"type\":\"turn\",\"turn\":%d", &turn) == 1) {
      printf("{\"turn\":%d,\"action\":%d}\n", turn, ACTION);
    } else if (line[9] == 's') {
      puts("{\"ready\":true}");
    }
  }
}
""",
    "java": r"""EXTRA
public class Bot {
  public static void main(String[] arguments) throws Exception {
    var input = new java.util.Scanner(System.in);
    input.nextLine();
    System.out.println("{\"ready\":true}");
    for (String line; (line = input.nextLine()).contains("\"turn\":"); ) {
      System.out.println("{" + line.split(",")[1] + ",\"action\":" + (ACTION) + "}");
    }
  }
}
""",
    "js": """EXTRA
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, turn } = JSON.parse(line);
  console.log(JSON.stringify(type === "start" ? { ready: true } : { turn, action: ACTION }));
});
""",
    "go": """package main
import ("bufio"; "fmt"; "os"; "strings")
EXTRA
func main() {
  lines := bufio.NewScanner(os.Stdin)
  lines.Scan()
  fmt.Println(`{"ready":true}`)
  for lines.Scan() {
    fmt.Printf("{%s,\\"action\\":%d}\\n", strings.Split(lines.Text(), ",")[1], ACTION)
  }
}
""",
    "rs": """EXTRA
fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    lines.next();
    println!(r#"{{"ready":true}}"#);
    for line in lines {
        println!(r#"{{{},"action":{}}}"#, line.split(',').nth(1).unwrap(), ACTION);
    }
}
""",
    "cs": r"""class Bot {
  EXTRA
  static void Main() {
    Console.ReadLine();
    Console.WriteLine("{\"ready\":true}");
    while (Console.ReadLine() is string line)
      Console.WriteLine("{" + line.Split(',')[1] + ",\"action\":" + (ACTION) + "}");
  }
}
""",
}


def source(ending, action=7, extra=""):
    return SOURCES[ending].replace("ACTION", str(action)).replace("EXTRA", extra)


def hand_in(agon, files, name="bot"):
    """Writes a folder, and returns its path."""
    for path, text in files.items():
        agon.write(f"{name}/{path}", text)
    return agon.folder / name


def zip_of(files):
    """The bytes of a zip. A name may be a ZipInfo."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def action_of(agon, agent, *flags, **options):
    """The agent's first action, in a match that it must play to the end."""
    match = agon.match(agent, "random", "--move-ms", 20000, *flags, **options)
    assert match.verdicts == ["ok", "ok"], match.detail
    return match.moves[0]["action"]


def refusal_of(agon, agent, *flags, **options):
    return agon.refuses("match", *SHORT, agent, "random", *flags, **options)

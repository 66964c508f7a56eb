import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Talks to the judge. Your agent is in Bot.java. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    var bot = new Bot();
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Json message = Json.parse(line);
      String type = message.get("type").text();
      if (type.equals("start")) {
        output.println(new Json(Map.of("ready", true)));
      } else if (type.equals("turn")) {
        Json action = new Json(bot.choose(message.get("observation")));
        output.println(new Json(Map.of("turn", message.get("turn"), "action", action)));
      }
    }
  }
}

// Talks to the judge. Your agent is in Bot.cs.
using System.Text.Json.Nodes;

var bot = new Bot();
while (Console.ReadLine() is string line)
{
    JsonNode message = JsonNode.Parse(line)!;
    switch ((string?)message["type"])
    {
        case "start":
            Console.WriteLine(new JsonObject { ["ready"] = true }.ToJsonString());
            break;
        case "turn":
            JsonNode? action = bot.Choose(message["observation"]!);
            var reply = new JsonObject { ["turn"] = (int)message["turn"]!, ["action"] = action };
            Console.WriteLine(reply.ToJsonString());
            break;
    }
}

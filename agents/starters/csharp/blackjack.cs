using System.Text.Json.Nodes;

/// <summary>Plays as the dealer does. A better agent looks at "dealer" and "soft" too.</summary>
sealed class Bot
{
    public JsonNode? Choose(JsonNode observation)
    {
        return (int)observation["total"]! < 17 ? 1 : 0;
    }
}

using System.Text.Json.Nodes;

/// <summary>Plays the first action that the observation lists as "legal". Without such a list, it plays a fixed one.</summary>
sealed class Bot
{
    public JsonNode? Choose(JsonNode observation)
    {
        return (observation["legal"] as JsonArray)?.FirstOrDefault()?.DeepClone() ?? JsonNode.Parse("null");
    }
}

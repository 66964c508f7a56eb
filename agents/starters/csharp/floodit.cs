using System.Text.Json.Nodes;

/// <summary>Plays the colour of the first cell, row by row, that differs from the top left one.</summary>
sealed class Bot
{
    public JsonNode? Choose(JsonNode observation)
    {
        string[] board = observation["board"]!.AsArray().Select(row => (string)row!).ToArray();
        char other = string.Concat(board).FirstOrDefault(cell => cell != board[0][0], '0');
        return Convert.ToInt32(other.ToString(), 16);
    }
}

using System.Text.Json.Nodes;

/// <summary>Drops each piece, as it comes, where the well is lowest.</summary>
sealed class Bot
{
    public JsonNode? Choose(JsonNode observation)
    {
        string[] board = observation["board"]!.AsArray().Select(row => (string)row!).ToArray();
        int Depth(int x) => board.TakeWhile(row => row[x] == '.').Count();
        int shift = Enumerable.Range(0, board[0].Length).MaxBy(Depth) - 4;
        return shift == 0 ? "D20" : $"{(shift < 0 ? 'L' : 'R')}{Math.Abs(shift)},D20";
    }
}

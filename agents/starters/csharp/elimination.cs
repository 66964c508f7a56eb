using System.Text.Json.Nodes;

/// <summary>Looks for two equal cells side by side, and brings a third of that colour next to them.</summary>
sealed class Bot
{
    public JsonNode? Choose(JsonNode observation)
    {
        string[] board = observation["board"]!.AsArray().Select(row => (string)row!).ToArray();
        for (int row = 0; row < board.Length; row++)
        {
            int other = (row + 1) % board.Length;
            for (int column = 0; column + 2 < board.Length; column++)
            {
                int third = board[other].IndexOf(board[row][column]);
                if (board[row][column + 1] == board[row][column] && third >= 0)
                {
                    return new JsonArray(row, column + 2, other, third);
                }
            }
        }
        return new JsonArray(0, 0, 0, 0);
    }
}
